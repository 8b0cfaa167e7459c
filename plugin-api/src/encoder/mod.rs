//! The trait that an encoder implements.
//!
//! An encoder turns each instance into a vector, once. The host caches the vectors, and every
//! classifier can read them with [`Instance::vector`](crate::Instance::vector).
//!
//! ```
//! use sensemble_api::encoder::{Encoder, Passage};
//! use sensemble_api::prelude::*;
//!
//! /// Counts each letter in the context.
//! #[derive(Default, Serialize, Deserialize)]
//! struct Letters;
//!
//! impl Encoder for Letters {
//!     type Model = ();
//!
//!     fn load(&self, _folder: &std::path::Path, _threads: usize) -> Result<(), String> {
//!         Ok(())
//!     }
//!
//!     fn encode(&self, _: &(), passages: &[Passage]) -> Result<Vec<Vec<f32>>, String> {
//!         let counts = |text: &str| ('a'..='z').map(|c| text.matches(c).count() as f32).collect();
//!         Ok(passages.iter().map(|passage| counts(&passage.text)).collect())
//!     }
//! }
//!
//! export_encoder!("letters", Letters);
//! # fn main() {}
//! ```

#[doc(hidden)]
pub mod session;

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Turns the target of a passage into a vector.
pub trait Encoder {
    /// What is loaded once and serves every passage.
    type Model;

    /// The pretrained model that the host should fetch for text in `language`, a code such as `en`.
    fn pretrained(&self, _language: &str) -> Option<Pretrained> {
        None
    }

    /// Loads the model. `folder` holds the files of [`pretrained`](Self::pretrained), and nothing
    /// else may be read. The encoder may keep `threads` threads busy.
    fn load(&self, folder: &Path, threads: usize) -> Result<Self::Model, String>;

    /// A vector for each passage, all of one length. A vector must depend on its own passage
    /// alone: not on the others, on earlier calls, or on the number of threads.
    fn encode(&self, model: &Self::Model, passages: &[Passage]) -> Result<Vec<Vec<f32>>, String>;

    /// Refuses parameters that make no sense, before any work starts.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// An instance as running text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// The whole context.
    pub text: String,
    /// The bytes of it that are the ambiguous word.
    pub target: Range<usize>,
}

impl Passage {
    /// Reads a sentence whose target is marked `[[like this]]`, as in a test.
    ///
    /// # Panics
    ///
    /// If there is no such mark.
    pub fn marked(sentence: &str) -> Self {
        let (before, (target, after)) = (sentence.split_once("[["))
            .and_then(|(before, rest)| Some((before, rest.split_once("]]")?)))
            .unwrap_or_else(|| panic!("mark the [[target]] in {sentence:?}"));
        Self {
            text: [before, target, after].concat(),
            target: before.len()..before.len() + target.len(),
        }
    }
}

/// What vectors are for. If an encoder has a parameter `purpose` of this type, the host sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// To tell apart the senses of one word.
    #[default]
    Senses,
    /// To compare words, each by the mean of its vectors in a few sentences.
    Words,
    /// To compare words, each of which is a whole passage.
    WordsAlone,
    /// To compare words by their kinds. The target is the `X` of `apples and other X.`, and stands
    /// for whatever belongs there, so a masked language model should hide it.
    Hypernyms,
    /// To tell apart the senses of every word of a passage, which should be read only once.
    AllWords,
}

/// The files of a pretrained model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pretrained {
    /// Its name on the Hugging Face Hub. It may be a local folder only if the experiment gave
    /// that as the encoder's `model` parameter.
    pub model: String,
    /// The names of the files that are needed.
    pub files: Vec<String>,
}

/// Makes this library an encoder plugin, given its name and its type.
///
/// The type implements [`Encoder`], and also `Default`, `Serialize` and `Deserialize`.
/// Either of `summary = "…"` and `authors = ["…"]` may follow.
#[macro_export]
macro_rules! export_encoder {
    ($name:expr, $plugin:ty $(, $key:ident = $value:expr)* $(,)?) => {
        $crate::export_plugin!(encoder::session, $name, $plugin $(, $key = $value)*);
    };
}
