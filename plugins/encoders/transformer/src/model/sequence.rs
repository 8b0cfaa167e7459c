//! The pieces of a window that are still on their way up through the layers.
//!
//! A piece that the target has paid little attention to hardly changes its vector, so it can be
//! pruned (as in Goyal et al. 2020, PoWER-BERT).

use std::ops::Range;

use crate::pieces::Window;

/// What the attention paid in one layer is worth in the next.
const FADING: f32 = 0.5;

pub struct Sequence<'a> {
    /// One for each target. They have the same pieces.
    windows: &'a [Window],
    pieces: Vec<Piece>,
}

struct Piece {
    /// Its place in the window.
    place: usize,
    is_target: bool,
    is_kept: bool,
    /// What the targets have paid it.
    attention: f32,
}

impl<'a> Sequence<'a> {
    pub fn new(windows: &'a [Window]) -> Self {
        let piece = |place| {
            let is_target = windows.iter().any(|window| window.target.contains(&place));
            Piece { place, is_target, is_kept: true, attention: 0.0 }
        };
        Self { windows, pieces: (0..windows[0].pieces.len()).map(piece).collect() }
    }

    /// Has the next layer keep only the targets, and the `most` other pieces that matter to them.
    pub fn prune(&mut self, most: usize) {
        let mut others = Vec::from_iter(self.pieces.iter_mut().filter(|piece| !piece.is_target));
        others.sort_by(|a, b| b.attention.total_cmp(&a.attention));
        others.into_iter().skip(most).for_each(|piece| piece.is_kept = false);
    }

    pub fn are_kept(&self) -> impl ExactSizeIterator<Item = bool> {
        self.pieces.iter().map(|piece| piece.is_kept)
    }

    /// Takes note of one head's attention, which has a line for each piece that is kept.
    pub fn observe(&mut self, shares: &[f32]) {
        let mut lines = shares.chunks(self.pieces.len());
        for at in 0..self.pieces.len() {
            let Piece { is_kept, is_target, .. } = self.pieces[at];
            if is_kept && let Some(line) = lines.next().filter(|_| is_target) {
                self.pieces.iter_mut().zip(line).for_each(|(it, share)| it.attention += share);
            }
        }
    }

    /// Ends a layer.
    pub fn drop_pruned(&mut self) {
        self.pieces.retain(|piece| piece.is_kept);
        self.pieces.iter_mut().for_each(|piece| piece.attention *= FADING);
    }

    /// Where each target lies among the rows of a batch, which are laid end to end.
    pub fn target_rows(batch: &[Self]) -> Vec<Range<usize>> {
        let (mut rows, mut first) = (Vec::new(), 0);
        for Self { windows, pieces } in batch {
            let row = |place| first + pieces.partition_point(|piece| piece.place < place);
            rows.extend(windows.iter().map(|it| row(it.target.start)..row(it.target.end)));
            first += pieces.len();
        }
        rows
    }
}
