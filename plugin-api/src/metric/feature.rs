//! What may be collected into a [`Vector`](super::Vector) as a feature.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use crate::Word;

/// Something that a [`Vector`](super::Vector) can count: a word, text, a list, or a tuple such as
/// `(offset, word)`. For a type of your own, write `impl sensemble_api::metric::Feature for MyType {}`.
///
/// A pair that ends in a whole number is none, because it may be a feature with its count, as in
/// a map. Offsets, which are `isize`, and bytes are not taken for counts.
///
/// ```compile_fail,E0277
/// # use sensemble_api::prelude::*;
/// let counts = std::collections::HashMap::from([("the", 3), ("a", 1)]);
/// let vector: Vector = counts.into_iter().collect();
/// ```
#[diagnostic::on_unimplemented(
    message = "these items cannot be collected into a `Vector`, as `{Self}` is not a `Feature`",
    label = "a pair that ends in a whole number could be a feature, or a feature and its count",
    note = "if it is a count, make it a weight: `.map(|(feature, count)| (feature, count as f64))`",
    note = "if it is part of the feature, put it first: `(number, word)`",
    note = "for a type of your own, write `impl sensemble_api::metric::Feature for MyType {{}}`"
)]
pub trait Feature: Hash {}

macro_rules! features {
    ($([$($parameters:tt)*] $feature:ty,)*) => { $(impl<$($parameters)*> Feature for $feature {})* };
}

// Were `isize` the only number here, the compiler would infer it for an untyped count.
features! {
    [] Word,
    [] str,
    [] String,
    [] char,
    [] bool,
    [] (),
    [] isize,
    [] u8,
    [] std::cmp::Ordering,
    [T: Feature + ?Sized] &T,
    [T: Hash + ?Sized] Box<T>,
    [T: Hash + ?Sized] Rc<T>,
    [T: Hash + ?Sized] Arc<T>,
    [T: Hash + ToOwned + ?Sized] Cow<'_, T>,
    [T: Hash] Option<T>,
    [T: Hash] [T],
    [T: Hash] Vec<T>,
    [T: Hash] BTreeSet<T>,
    [T: Hash, const N: usize] [T; N],
    [A: Hash] (A,),
    [A: Hash, B: Feature] (A, B),
    [A: Hash, B: Hash, C: Hash] (A, B, C),
    [A: Hash, B: Hash, C: Hash, D: Hash] (A, B, C, D),
    [A: Hash, B: Hash, C: Hash, D: Hash, E: Hash] (A, B, C, D, E),
    [A: Hash, B: Hash, C: Hash, D: Hash, E: Hash, F: Hash] (A, B, C, D, E, F),
}
