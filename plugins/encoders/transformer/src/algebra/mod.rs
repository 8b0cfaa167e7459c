//! The linear maps that take nearly all of a transformer's time.

mod linear;
mod rounding;

pub use linear::{Linear, Multiplier, Precision};
use rten_simd::{Isa, SimdOp};

/// Runs plain loops with the widest vector instructions that this processor has.
/// The closure must be `#[inline(always)]`, or it is compiled for the oldest one.
#[inline(always)]
pub fn vectorised<Output>(loops: impl FnOnce() -> Output) -> Output {
    struct Loops<F>(F);

    impl<Output, F: FnOnce() -> Output> SimdOp for Loops<F> {
        type Output = Output;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> Output {
            self.0()
        }
    }

    Loops(loops).dispatch()
}
