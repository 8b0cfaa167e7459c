//! Average-link clustering, by following chains of nearest neighbours.

use super::square::Square;

/// Two clusters, each known by one of its rows, became one.
#[derive(Debug, PartialEq)]
pub struct Join {
    pub kept: usize,
    pub absorbed: usize,
    pub similarity: f32,
    /// Of the two together.
    pub size: usize,
}

/// Joins clusters of the given sizes for as long as their mean similarity exceeds `threshold`.
///
/// Two clusters that are each other's nearest can be joined at once, because no join elsewhere
/// can bring a third one closer. So the work is quadratic, and joins come in no overall order.
pub fn average_link(mut alike: Square, mut sizes: Vec<usize>, threshold: f32) -> Vec<Join> {
    let mut active: Vec<usize> = (0..alike.size()).collect();
    let (mut joins, mut chain) = (Vec::new(), Vec::new());
    while let Some(&first) = active.first() {
        let tip = chain.pop().unwrap_or(first);
        let row = alike.row(tip);
        // The previous link wins ties, or the chain could run in a circle.
        let mut nearest = chain.last().copied();
        let mut best = nearest.map_or(threshold, |previous| row[previous]);
        for &other in &active {
            if row[other] > best {
                (nearest, best) = (Some(other), row[other]);
            }
        }
        match nearest {
            None => active.retain(|&other| other != tip),
            Some(nearest) if chain.last() == Some(&nearest) => {
                chain.pop();
                let (kept, absorbed) = (tip.min(nearest), tip.max(nearest));
                active.retain(|&other| other != absorbed);
                sizes[kept] += sizes[absorbed];
                let share = sizes[absorbed] as f32 / sizes[kept] as f32;
                for &other in active.iter().filter(|&&other| other != kept) {
                    let (a, b) = (alike.row(kept)[other], alike.row(absorbed)[other]);
                    // Rounding must not lift a mean above both of its parts.
                    alike.set(kept, other, (a + (b - a) * share).min(a.max(b)));
                }
                joins.push(Join { kept, absorbed, similarity: best, size: sizes[kept] });
            }
            Some(nearest) => chain.extend([tip, nearest]),
        }
    }
    joins
}
