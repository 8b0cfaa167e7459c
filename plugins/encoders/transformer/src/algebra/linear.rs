//! Multiplies rows by a matrix of weights, in floats or in 8-bit integers.

use rten_gemm::{
    BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams,
};
use rten_tensor::Matrix;
use serde::{Deserialize, Serialize};

use super::rounding::{Rounded, ZERO};
use super::vectorised;

type IntegerGemm = GemmExecutor<u8, i8, i32>;

/// The numbers in which the linear maps are computed. All else is in 32-bit floats.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// 32-bit floats, as in the reference implementation.
    Full,
    /// 8-bit integers: several times faster, in a quarter of the memory.
    Int8,
}

/// The map `row * weights + bias`, with its weights laid out for this processor.
pub struct Linear {
    inputs: usize,
    weights: Packed,
    bias: Vec<f32>,
}

enum Packed {
    Full(PackedBMatrix<f32>),
    Int8 { integers: PackedBMatrix<i8>, steps: Vec<f32> },
}

impl Linear {
    /// `weights` has a row for each output, as PyTorch saves it.
    pub fn new(weights: &[f32], bias: Vec<f32>, precision: Precision) -> Self {
        let inputs = weights.len() / bias.len();
        let shape = [bias.len(), inputs];
        let weights = match precision {
            Precision::Full => {
                let matrix = Matrix::from_data(shape, weights).transposed();
                Packed::Full(GemmExecutor::<f32>::new().prepack_b(matrix))
            }
            Precision::Int8 => {
                let gemm = IntegerGemm::new();
                // Without VNNI, x86 adds pairs of products in 16 bits, which 7-bit weights fit.
                let levels = if gemm.may_saturate() { 63 } else { 127 };
                let mut rounded = Rounded::default();
                rounded.fill(weights, inputs, levels);
                let signed: Vec<i8> = rounded
                    .bytes
                    .iter()
                    .map(|byte| byte.wrapping_sub(ZERO).cast_signed())
                    .collect();
                let integers = gemm.prepack_b(Matrix::from_data(shape, &signed[..]).transposed());
                Packed::Int8 { integers, steps: rounded.steps }
            }
        };
        Self { inputs, weights, bias }
    }
}

/// Applies linear maps, reusing its buffers from one to the next.
#[derive(Default)]
pub struct Multiplier {
    floats: GemmExecutor,
    integers: IntegerGemm,
    rounded: Rounded,
}

impl Multiplier {
    /// Applies each map to the same `rows`, and replaces the contents of its output.
    /// A row's result never depends on the other rows.
    pub fn apply<const N: usize>(&mut self, rows: &[f32], maps: [(&Linear, &mut Vec<f32>); N]) {
        let mut is_rounded = false;
        for (map, output) in maps {
            let shape = [rows.len() / map.inputs, map.inputs];
            output.resize(shape[0] * map.bias.len(), 0.0);
            match &map.weights {
                Packed::Full(weights) => {
                    let bias = Some(BiasVector::Row(&map.bias));
                    let rows = GemmInputA::Unpacked(Matrix::from_data(shape, rows));
                    let options = GemmOptions { bias, ..GemmOptions::default() };
                    self.floats
                        .gemm(output, rows, GemmInputB::Packed(weights), options)
                        .expect("the shapes agree");
                }
                Packed::Int8 { integers, steps } => {
                    if !is_rounded {
                        self.rounded.fill(rows, map.inputs, 127);
                        is_rounded = true;
                    }
                    self.multiply_rounded(shape, integers, bytemuck::cast_slice_mut(output));
                    rescale(output, &self.rounded.steps, steps, &map.bias);
                }
            }
        }
    }

    fn multiply_rounded(&self, shape: [usize; 2], weights: &PackedBMatrix<i8>, sums: &mut [i32]) {
        let zero_point = &vec![ZERO; shape[0]];
        let rows = GemmInputA::Unpacked(Matrix::from_data(shape, &self.rounded.bytes[..]));
        let options =
            GemmOptions { a_quant: Some(QuantParams { zero_point }), ..GemmOptions::default() };
        self.integers
            .gemm(sums, rows, GemmInputB::Packed(weights), options)
            .expect("the shapes agree");
    }
}

/// Turns integer sums, whose bits fill `output`, into the floats that they stand for.
fn rescale(output: &mut [f32], row_steps: &[f32], column_steps: &[f32], bias: &[f32]) {
    vectorised(
        #[inline(always)]
        || {
            for (row, row_step) in output.chunks_exact_mut(bias.len()).zip(row_steps) {
                for ((value, column_step), bias) in row.iter_mut().zip(column_steps).zip(bias) {
                    *value = value.to_bits().cast_signed() as f32 * row_step * column_step + bias;
                }
            }
        },
    );
}
