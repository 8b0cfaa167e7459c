//! Moves single words between classes.

use super::square::Square;

/// Moves each word in turn to where it gains most, and says whether any moved.
///
/// A word gains, from each member of a class, their similarity less `threshold`. Alone it gains
/// nothing. Every move raises the total gain, so the passes cannot cycle.
pub fn move_words(alike: &Square, threshold: f32, home_of: &mut [usize]) -> bool {
    let (mut gains, mut sizes) = (vec![0.0_f32; home_of.len()], vec![0_usize; home_of.len()]);
    home_of.iter().for_each(|&home| sizes[home] += 1);
    let mut moved = false;
    for word in 0..home_of.len() {
        let old = home_of[word];
        sizes[old] -= 1;
        gains.iter_mut().zip(&sizes).for_each(|(gain, &size)| *gain = -threshold * size as f32);
        home_of.iter().zip(alike.row(word)).for_each(|(&home, value)| gains[home] += value);
        let (mut new, mut best) = (old, gains[old]);
        for (home, &gain) in gains.iter().enumerate() {
            if gain > best {
                (new, best) = (home, gain);
            }
        }
        sizes[new] += 1;
        home_of[word] = new;
        moved |= new != old;
    }
    moved
}
