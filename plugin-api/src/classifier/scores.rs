//! Senses, and a classifier's answer.

/// One of a lexelt's senses. They are numbered from 0, the commonest in training first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Sense(u32);

impl Sense {
    /// The sense with the most training examples.
    pub const COMMONEST: Sense = Sense(0);

    /// The sense at a position in a list of scores.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The sense with the highest of these scores, or the first of those that tie.
    #[inline]
    pub fn best(scores: &[f32]) -> Self {
        let higher = |best, next| {
            if scores[next] > scores[best] { next } else { best }
        };
        Self::new((0..scores.len()).fold(0, higher))
    }

    /// Its position in a list of scores.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A classifier's answer. The highest score wins, and a tie goes to the commoner sense.
///
/// Make one with `.into()` from a [`Sense`] or a `Vec<f32>`, or with `.collect()` from a score for
/// each sense. Scores must be finite and may be on any scale. An ensemble gains more from scores
/// than from a bare sense.
#[derive(Clone, Debug, PartialEq)]
pub enum Scores {
    /// A score for each sense.
    Each(Vec<f32>),
    /// Points for some senses. They add up, and the other senses score 0.
    Points(Vec<(Sense, f32)>),
}

impl Scores {
    /// The winning sense.
    pub fn best(&self) -> Sense {
        let mut scores = Vec::new();
        let senses = match self {
            Scores::Each(each) => each.len(),
            Scores::Points(points) => points.iter().map(|(s, _)| s.index() + 1).max().unwrap_or(0),
        };
        self.append_to(&mut scores, senses).expect("the count was taken from the answer");
        Sense::best(&scores)
    }

    /// Appends a score for each of `senses` senses, or names the rule that the answer breaks.
    pub(crate) fn append_to(&self, table: &mut Vec<f32>, senses: usize) -> Result<(), String> {
        match self {
            Scores::Each(scores) if scores.len() == senses => table.extend(scores),
            Scores::Each(scores) => {
                let given = scores.len();
                return Err(format!(
                    "it gave the wrong number of scores: {given} for {senses} senses"
                ));
            }
            Scores::Points(points) => {
                let start = table.len();
                table.resize(start + senses, 0.0);
                for &(Sense(sense), points) in points {
                    *table.get_mut(start + sense as usize).ok_or_else(|| {
                        format!("it chose an unknown sense: number {sense}, of {senses} senses")
                    })? += points;
                }
            }
        }
        Ok(())
    }
}

impl From<Sense> for Scores {
    fn from(sense: Sense) -> Self {
        Scores::Points(vec![(sense, 1.0)])
    }
}

impl From<Vec<f32>> for Scores {
    fn from(scores: Vec<f32>) -> Self {
        Scores::Each(scores)
    }
}

impl FromIterator<f32> for Scores {
    fn from_iter<I: IntoIterator<Item = f32>>(scores: I) -> Self {
        Scores::Each(scores.into_iter().collect())
    }
}
