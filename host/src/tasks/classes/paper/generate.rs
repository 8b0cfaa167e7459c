//! The class generator of section 2.2: ranked pairs in, classes out.

use crate::tasks::classes::tree::Class;

/// Two candidates and their similarity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub rows: [usize; 2],
    pub similarity: f64,
}

/// A class that one scan of the ranking found.
#[derive(Debug)]
pub struct Found {
    pub members: Class,
    /// The similarity of the pair that opened it.
    pub similarity: f64,
    /// The position in the ranking of the last pair that joined it.
    latest: usize,
}

/// Reads pairs, most similar first, until class `most_classes + 1` would open.
///
/// A pair joins a class only if it is at most `margin` positions after the class's latest pair.
pub fn generate<E>(
    pairs: impl Iterator<Item = Result<Pair, E>>,
    candidates: usize,
    margin: usize,
    most_classes: usize,
) -> Result<Vec<Found>, E> {
    let mut found: Vec<Found> = Vec::new();
    let mut home_of: Vec<Option<usize>> = vec![None; candidates];
    let (mut open, mut homeless, mut last_joined) = (0, candidates, 0);
    for (position, pair) in pairs.enumerate() {
        let Pair { rows, similarity } = pair?;
        let homes = rows.map(|row| home_of[row]);
        let no_class_can_open = homeless < 2 || open == most_classes;
        if no_class_can_open && (homes == [None, None] || position - last_joined > margin) {
            break;
        }
        if homes.iter().flatten().any(|&home| position - found[home].latest > margin) {
            continue;
        }
        let home = homes.into_iter().flatten().min().unwrap_or_else(|| {
            found.push(Found { members: Vec::new(), similarity, latest: position });
            open += 1;
            found.len() - 1
        });
        for row in rows {
            let joining = match home_of[row] {
                Some(other) if other == home => continue,
                Some(other) => {
                    open -= 1;
                    std::mem::take(&mut found[other].members)
                }
                None => {
                    homeless -= 1;
                    vec![row]
                }
            };
            joining.iter().for_each(|&row| home_of[row] = Some(home));
            found[home].members.extend(joining);
        }
        (found[home].latest, last_joined) = (position, position);
        if found[home].members.len() == candidates {
            break;
        }
    }
    found.retain(|class| !class.members.is_empty());
    found.iter_mut().for_each(|class| class.members.sort_unstable());
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classes(ranking: &str, margin: usize, most_classes: usize) -> String {
        let pair = |letters: &str| {
            let rows = [0, 1].map(|at| usize::from(letters.as_bytes()[at] - b'A'));
            Ok::<_, ()>(Pair { rows, similarity: 1.0 })
        };
        let found = generate(ranking.split(' ').map(pair), 26, margin, most_classes).unwrap();
        let spell =
            |class: &Found| class.members.iter().map(|&row| char::from(b'A' + row as u8)).collect();
        found.iter().map(spell).collect::<Vec<String>>().join(" ")
    }

    #[test]
    fn the_papers_example_gives_the_papers_classes() {
        assert_eq!(classes("AB BC EF FG CD", 2, 10), "ABC EFG");
        assert_eq!(classes("AB BC EF FG CD", 3, 10), "ABCD EFG");
    }

    #[test]
    fn a_bridge_merges_two_classes_only_if_both_are_within_the_margin() {
        assert_eq!(classes("AB CD BC", 2, 10), "ABCD");
        assert_eq!(classes("AB CD BC", 1, 10), "AB CD");
    }

    #[test]
    fn the_scan_stops_where_one_class_too_many_would_open() {
        assert_eq!(classes("AB CD BE FG DH", 5, 2), "ABE CD");
    }
}
