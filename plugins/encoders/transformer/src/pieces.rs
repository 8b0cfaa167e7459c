//! Cuts a text into the model's word pieces, and keeps those around the target.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use tokenizers::{EncodeOptions, Override, Tokenizer};

/// Attention's cost grows with the square of a window, so a longer text is read in stretches.
const LONGEST_SHARED: usize = 256;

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
    /// The piece that stood for a hidden word in the model's training.
    mask: Option<u32>,
    reach: usize,
    /// The pieces that fit between the opening and the closing one.
    room: usize,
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
        let mask = ["[MASK]", "<mask>"].into_iter().find_map(|it| tokenizer.token_to_id(it));
        Ok(Self { tokenizer, opening, closing, mask, reach, room: longest - 2 })
    }

    /// The window around each of some ranges of bytes of `text`. If they `share`, each window is the
    /// whole text or a long stretch of it, so that the model reads that once for all its targets.
    pub fn windows(
        &self,
        text: &str,
        targets: impl Iterator<Item = Range<usize>>,
        share: bool,
    ) -> Result<Vec<Window>> {
        let all = pieces(&self.tokenizer, text, false)?;
        let window = |target| {
            let Range { start, end } = self.locate(text, &all, target)?;
            let mut read = start.saturating_sub(self.reach)..end + self.reach;
            if share {
                // Stretches overlap by their margins, so each target has its reach on both sides.
                let step = self.room.min(LONGEST_SHARED).saturating_sub(2 * self.reach).max(1);
                let first = (start.saturating_sub(self.reach) / step) * step;
                let stretch = first..first + step + 2 * self.reach;
                read = if end <= stretch.end { stretch } else { read };
            }
            let own = &all[read.start..read.end.min(all.len())];
            // A target that the tokeniser drops, such as a control character, takes the next piece.
            let target = start - read.start + 1;
            Ok(Window {
                pieces: [&[self.opening], own, &[self.closing]].concat(),
                target: target..target + (end - start).max(1),
            })
        };
        targets.map(window).collect()
    }

    /// Puts one mask in the target's place, if the model has one.
    pub fn hide_target(&self, window: &mut Window) {
        let Some(mask) = self.mask else { return };
        window.pieces.splice(window.target.clone(), [mask]);
        window.target.end = window.target.start + 1;
    }

    /// Which of `all` the pieces of a text spell its bytes `target`.
    fn locate(&self, text: &str, all: &[u32], target: Range<usize>) -> Result<Range<usize>> {
        let cut = |text| pieces(&self.tokenizer, text, false);
        // The tokeniser gives no offsets, so the text up to each edge of the target is cut too.
        // Where that cut departs from the whole text's, a piece straddles the edge.
        let shared = |pieces: &[u32]| pieces.iter().zip(all).take_while(|(a, b)| a == b).count();
        let start = shared(&cut(text[..target.start].trim_end())?);
        let through = cut(&text[..target.end])?;
        let end = through.len().min(shared(&through) + 1).min(all.len());
        Ok(start..end.clamp(start, start + self.room - 2 * self.reach))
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
