//! Multi-head attention within one sequence (Vaswani et al. 2017, equation 1).

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

/// Computes attention, reusing its buffers from one sequence to the next.
pub struct Attention {
    width: usize,
    head_width: usize,
    gemm: GemmExecutor,
    shares: Vec<f32>,
    mixed: Vec<f32>,
}

impl Attention {
    pub fn new(width: usize, heads: usize) -> Self {
        Self {
            width,
            head_width: width / heads,
            gemm: GemmExecutor::new(),
            shares: Vec::new(),
            mixed: Vec::new(),
        }
    }

    /// Replaces each query by the mean of the values, weighted by how well their keys match it.
    /// `observe` is shown those weights for each head, as a line for each query.
    pub fn attend(
        &mut self,
        queries: &mut [f32],
        (keys, values): (&[f32], &[f32]),
        mut observe: impl FnMut(&[f32]),
    ) {
        let (width, head_width) = (self.width, self.head_width);
        let (asking, length) = (queries.len() / width, keys.len() / width);
        self.shares.resize(asking * length, 0.0);
        self.mixed.resize(asking * head_width, 0.0);
        for first in (0..width).step_by(head_width) {
            let columns = first..first + head_width;
            let head = |rows| columns_of(rows, width, columns.clone());

            let scale = (head_width as f32).sqrt().recip();
            multiply(&self.gemm, head(queries), head(keys).transposed(), scale, &mut self.shares);
            for shares in self.shares.chunks_exact_mut(length) {
                Softmax::new_mut(shares).dispatch();
            }
            observe(&self.shares);
            let shares = Matrix::from_data([asking, length], &self.shares[..]);
            multiply(&self.gemm, shares, head(values), 1.0, &mut self.mixed);

            let mixed = self.mixed.chunks_exact(head_width);
            for (query, mixed) in queries.chunks_exact_mut(width).zip(mixed) {
                query[columns.clone()].copy_from_slice(mixed);
            }
        }
    }
}

fn columns_of(rows: &[f32], width: usize, columns: std::ops::Range<usize>) -> Matrix<'_> {
    Matrix::from_data([rows.len() / width, width], rows).slice((.., columns))
}

fn multiply(gemm: &GemmExecutor, left: Matrix, right: Matrix, alpha: f32, product: &mut [f32]) {
    let options = GemmOptions { alpha, ..GemmOptions::default() };
    gemm.gemm(product, GemmInputA::Unpacked(left), GemmInputB::Unpacked(right), options)
        .expect("the shapes agree");
}
