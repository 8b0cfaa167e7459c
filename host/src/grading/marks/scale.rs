//! Turns a figure into points, by the levels that it reaches.

use super::scheme::Between;

pub struct Level {
    /// The system that sets it, unless it is a plain figure.
    pub system: Option<String>,
    pub figure: f64,
    pub points: f64,
}

/// Levels from the lowest up.
pub struct Scale(pub Vec<Level>);

impl Scale {
    /// A system may do worse here than one that is worth fewer points. Its level is then raised to
    /// the other's and has to be beaten, so that the scaffold never earns more than its own points.
    pub fn new(mut levels: Vec<Level>) -> Self {
        levels.sort_by(|a, b| a.points.total_cmp(&b.points).then(a.figure.total_cmp(&b.figure)));
        for at in 1..levels.len() {
            if levels[at].figure <= levels[at - 1].figure {
                levels[at].figure = levels[at - 1].figure.next_up();
                levels[at].system =
                    levels[at].system.as_ref().map(|name| format!("{name}, raised"));
            }
        }
        Self(levels)
    }

    pub fn points(&self, figure: f64, between: Between) -> f64 {
        let (reached, above) = self.0.split_at(self.0.partition_point(|it| it.figure <= figure));
        match (reached.last(), above.first()) {
            (Some(low), Some(high)) if between == Between::Linear => {
                let share = (figure - low.figure) / (high.figure - low.figure);
                low.points + share * (high.points - low.points)
            }
            (low, _) => low.map_or(0.0, |low| low.points),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(levels: &[(f64, f64)]) -> Scale {
        let level = |&(figure, points)| Level { system: None, figure, points };
        Scale::new(levels.iter().map(level).collect())
    }

    #[test]
    fn points_rise_from_one_level_to_the_next() {
        let scale = scale(&[(0.75, 80.0), (0.25, 10.0), (0.5, 20.0)]);
        let points = |between| [0.2, 0.25, 0.625, 0.75, 0.9].map(|it| scale.points(it, between));
        assert_eq!(points(Between::Linear), [0.0, 10.0, 50.0, 80.0, 80.0]);
        assert_eq!(points(Between::Steps), [0.0, 10.0, 20.0, 80.0, 80.0]);
    }

    #[test]
    fn a_level_that_is_worth_more_is_never_easier() {
        let scale = scale(&[(0.5, 0.0), (0.4, 80.0)]);
        assert_eq!([0.45, 0.5, 0.51].map(|it| scale.points(it, Between::Linear)), [0.0, 0.0, 80.0]);
    }
}
