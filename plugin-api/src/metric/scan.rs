//! Reads a metric's rows, checks them against the contract, and boils them down for the host.

use multiversion::multiversion;

use super::protocol::{Neighbour, Survey};
use super::{Corpus, RowMetric};

/// Symmetry is checked for every pair that involves one of this many evenly spread candidates.
const PROBES: usize = 8;
/// How far, as a share of a row's largest value, the two orders of a pair may differ by rounding.
const SYMMETRY_TOLERANCE: f64 = 1e-4;
/// Larger similarities would overflow once they are squared or sent as `f32`.
pub const LARGEST: f64 = 1e30;
/// Separate running totals, which let the processor work on several values at once.
const LANES: usize = 8;

/// A metric that is ready to fill rows. Errors name the rule that it broke.
pub(super) struct Rows<'a, M: RowMetric> {
    pub metric: &'a M,
    pub table: &'a M::Table,
    pub corpus: &'a Corpus,
}

/// The whole row of one candidate, with the tolerance for its symmetry.
struct Probe {
    row: usize,
    values: Vec<f64>,
    tolerance: f64,
}

impl<M: RowMetric> Rows<'_, M> {
    fn size(&self) -> usize {
        self.corpus.candidates().len()
    }

    fn pair(&self, a: usize, b: usize) -> String {
        let [a, b] = [a, b].map(|row| self.corpus.spelling(self.corpus.candidates()[row]));
        format!("{a:?} and {b:?}")
    }

    /// Fills `out` with the end of a row, and returns its extremes. The diagonal is never used, so
    /// it is overwritten with the value beside it, which leaves the extremes alone.
    fn fill(&self, row: usize, out: &mut [f64]) -> Result<(f64, f64), String> {
        out.fill(0.0);
        self.metric.fill_row(self.table, row, out);
        let first = self.size() - out.len();
        if first == 0 {
            out[row] = out[if row == 0 { 1 } else { row - 1 }];
        }
        let (least, most) = extremes(out);
        if least >= -LARGEST && most <= LARGEST {
            return Ok((least, most));
        }
        let mut values = (first..).zip(out.iter()).filter(|&(column, _)| column != row);
        let (column, value) =
            values.find(|(_, value)| !(-LARGEST..=LARGEST).contains(*value)).unwrap_or((row, &0.0));
        Err(format!(
            "similarities must be finite, but that of {} is {value:e}",
            self.pair(row, column)
        ))
    }

    fn probes(&self) -> Result<Vec<Probe>, String> {
        let probe = |row| {
            let mut values = vec![0.0; self.size()];
            let (least, most) = self.fill(row, &mut values)?;
            Ok(Probe { row, values, tolerance: SYMMETRY_TOLERANCE * most.max(-least) + 1e-12 })
        };
        (0..self.size()).rev().step_by(self.size().div_ceil(PROBES)).map(probe).collect()
    }

    fn check_symmetry(&self, probes: &[Probe], row: usize, values: &[f64]) -> Result<(), String> {
        let first = self.size() - values.len();
        for probe in probes.iter().filter(|probe| probe.row >= first && probe.row != row) {
            let (there, back) = (values[probe.row - first], probe.values[row]);
            if (there - back).abs() > probe.tolerance {
                let pair = self.pair(row, probe.row);
                return Err(format!(
                    "similarities must be symmetric, but that of {pair} is {there} one way and {back} the other"
                ));
            }
        }
        Ok(())
    }

    pub fn survey(&self) -> Result<Survey, String> {
        let (probes, mut buffer) = (self.probes()?, vec![0.0; self.size()]);
        let mut survey = Survey { least: f64::MAX, row_best: Vec::new() };
        for row in 0..self.size() - 1 {
            let later = &mut buffer[row + 1..];
            let (least, most) = self.fill(row, later)?;
            self.check_symmetry(&probes, row, later)?;
            survey.least = survey.least.min(least);
            survey.row_best.push(most);
        }
        Ok(survey)
    }

    /// For each of `rows` in turn, its similarities to all later candidates.
    pub fn later(&self, rows: &[usize]) -> Result<Vec<f64>, String> {
        let mut values = Vec::with_capacity(rows.iter().map(|row| self.size() - 1 - row).sum());
        for &row in rows {
            let start = values.len();
            values.resize(start + self.size() - 1 - row, 0.0);
            self.fill(row, &mut values[start..])?;
        }
        Ok(values)
    }

    /// The square matrix among `rows`, with zeros on its diagonal.
    pub fn among(&self, rows: &[usize]) -> Result<Vec<f64>, String> {
        let (mut square, mut buffer) = (vec![0.0; rows.len() * rows.len()], vec![0.0; self.size()]);
        for (a, &row) in rows.iter().enumerate().filter(|&(_, &row)| row + 1 < self.size()) {
            self.fill(row, &mut buffer[row + 1..])?;
            for (b, &other) in rows.iter().enumerate().filter(|&(_, &other)| other > row) {
                (square[a * rows.len() + b], square[b * rows.len() + a]) =
                    (buffer[other], buffer[other]);
            }
        }
        Ok(square)
    }

    /// Up to `keep` nearest neighbours of each candidate, best first.
    pub fn neighbours(&self, keep: usize) -> Result<Vec<Vec<Neighbour>>, String> {
        let (probes, mut values) = (self.probes()?, vec![0.0; self.size()]);
        let list = |row| {
            let (least, most) = self.fill(row, &mut values)?;
            self.check_symmetry(&probes, row, &values)?;
            Ok(if is_flat(least, most) { Vec::new() } else { nearest(&mut values, row, keep) })
        };
        (0..self.size()).map(list).collect()
    }
}

/// Whether a range is mere rounding error, which must not be stretched into a signal.
pub fn is_flat(least: f64, most: f64) -> bool {
    most - least <= 1e-12 * most.abs() + 1e-100
}

/// The candidates above the mean of a row, at most `keep`. Those that tie at the cut are all left
/// out, since picking among them would favour the start of the alphabet.
fn nearest(values: &mut [f64], own: usize, keep: usize) -> Vec<Neighbour> {
    let others = (values.len() - 1) as f64;
    values[own] = 0.0;
    let mean = sum_of(values, |value| value) / others;
    values[own] = mean;
    let deviation = (sum_of(values, |value| (value - mean) * (value - mean)) / others).sqrt();
    let better = |a: &(f64, u32), b: &(f64, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    let (mut best, mut cut) = (Vec::with_capacity(4 * keep + 1), mean);
    let trim = |best: &mut Vec<(f64, u32)>| {
        let cut = best.select_nth_unstable_by(keep, |a, b| b.0.total_cmp(&a.0)).1.0;
        best.truncate(keep);
        cut
    };
    for (row, &value) in (0..).zip(&*values) {
        if value > cut {
            best.push((value, row));
            if best.len() > 4 * keep {
                cut = trim(&mut best);
            }
        }
    }
    if best.len() > keep {
        cut = trim(&mut best);
    }
    best.retain(|&(value, _)| value > cut + 1e-9 * deviation);
    best.sort_unstable_by(better);
    let neighbour = |(value, row): (f64, u32)| Neighbour {
        row,
        similarity: value as f32,
        standing: ((value - mean) / deviation) as f32,
    };
    best.into_iter().map(neighbour).collect()
}

fn sum_of(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for chunk in chunks {
        sums.iter_mut().zip(chunk).for_each(|(sum, &value)| *sum += term(value));
    }
    sums.into_iter().chain(rest.iter().map(|&value| term(value))).sum()
}

/// The least and the greatest value. One of them is NaN if any value is.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn extremes(values: &[f64]) -> (f64, f64) {
    // Integers that sort like the floats have a true minimum, which the compiler can vectorise.
    // The mapping is its own inverse, and puts NaN beyond the infinities.
    let flip = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let (mut least, mut most) = (i64::MAX, i64::MIN);
    for value in values {
        let key = flip(value.to_bits() as i64);
        (least, most) = (least.min(key), most.max(key));
    }
    (f64::from_bits(flip(least) as u64), f64::from_bits(flip(most) as u64))
}
