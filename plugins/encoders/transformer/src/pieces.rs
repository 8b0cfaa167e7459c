//! Cuts a text into the model's word pieces, and keeps those around the target.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use tokenizers::{EncodeOptions, Override, Tokenizer};

/// What the model reads for one instance.
#[derive(Debug, PartialEq)]
pub struct Window {
    /// Piece ids, between the model's opening and closing pieces.
    pub pieces: Vec<u32>,
    /// Which of them spell the target. It is never empty.
    pub target: Range<usize>,
}

/// Makes windows with a model's own tokeniser.
pub struct Cutter {
    tokenizer: Tokenizer,
    opening: u32,
    closing: u32,
    reach: usize,
    longest_target: usize,
}

impl Cutter {
    /// Windows will have up to `reach` pieces on each side, and `longest` in all.
    pub fn load(path: &Path, reach: usize, longest: usize) -> Result<Self> {
        let widest = longest.saturating_sub(3) / 2;
        ensure!(
            reach <= widest && longest >= 3,
            "`window` is {reach}, but this model has room for {widest} pieces on each side"
        );
        let tokenizer = tokenizers::from_file(path)
            .map_err(|cause| anyhow!("cannot read {}: {cause}", path.display()))?;
        let [opening, closing] = pieces(&tokenizer, "", true)?[..] else {
            bail!("{} does not put one special piece at each end of a text", path.display());
        };
        Ok(Self { tokenizer, opening, closing, reach, longest_target: longest - 2 - 2 * reach })
    }

    /// The window around the bytes `target` of `text`.
    pub fn window(&self, text: &str, target: Range<usize>) -> Result<Window> {
        let cut = |text| pieces(&self.tokenizer, text, false);
        let all = cut(text)?;
        // The tokeniser gives no offsets, so the text up to each edge of the target is cut too.
        // Where that cut departs from the whole text's, a piece straddles the edge.
        let shared = |pieces: &[u32]| pieces.iter().zip(&all).take_while(|(a, b)| a == b).count();
        let start = shared(&cut(text[..target.start].trim_end())?);
        let through = cut(&text[..target.end])?;
        let end = through.len().min(shared(&through) + 1).min(all.len());
        let end = end.clamp(start, start + self.longest_target);

        let first = start.saturating_sub(self.reach);
        let last = all.len().min(end + self.reach);
        let pieces = [&[self.opening], &all[first..last], &[self.closing]].concat();
        // A target that the tokeniser drops, such as a control character, takes the next piece.
        let target_start = start - first + 1;
        Ok(Window { pieces, target: target_start..target_start + (end - start).max(1) })
    }
}

fn pieces(tokenizer: &Tokenizer, text: &str, add_special_tokens: bool) -> Result<Vec<u32>> {
    let mut options = EncodeOptions::default().with_add_special_tokens(add_special_tokens);
    // A `[SEP]` or `<s>` in someone's text is only text.
    options.encode_special_tokens = true;
    options.padding = Override::Off;
    options.truncation = Override::Off;
    let encodings = tokenizer.encode(text, &options).wait().map_err(|cause| anyhow!(cause))?;
    Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().collect())
}
