//! `sensemble predict`.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::datasets;
use crate::engine::Engine;
use crate::engine::reload::Lookup;
use crate::input::{Decoder, MAX_FILE, numbered_lines};
use crate::report::predictions::{Layout, header, line};
use crate::runs::Results;
use crate::tasks::wsd::Predictor;
use crate::text::{Forms, Guesses, Instances, one_line};

/// Lines or instances that are tagged at once. It bounds the memory and the wait for an answer.
const BATCH: usize = 4096;
const STANDARD_INPUT: &str = "standard input";

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a wsd run
    run: PathBuf,
    /// Plain text, a table of instances or a SENSEVAL file; - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Write JSON Lines, not tab-separated values
    #[arg(long)]
    json: bool,
    /// The input's encoding, such as windows-1250, if it is not UTF-8 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Where to find a plugin that has moved since the run
    #[arg(long, value_name = "PATH")]
    plugins: Vec<PathBuf>,
    /// Go on with plugins that have changed since the run
    #[arg(long)]
    allow_changed: bool,
}

pub fn run(args: Args, engine: Engine) -> Result<ExitCode> {
    let (settings, run) = Results::read_wsd(&args.run)?;
    let decoder = Decoder::new(args.encoding.as_deref())?;
    let text = (args.input.as_os_str() != "-").then(|| decoder.read(&args.input)).transpose()?;
    let (sample, scores) = run.training()?;
    let lookup = Lookup { plugins: &args.plugins, allow_changed: args.allow_changed };
    let predictor = Predictor::new(&settings, &run.results, (sample, &scores), &lookup, &engine)?;
    let layout = match (args.json, io::stdout().is_terminal()) {
        (true, _) => Layout::Json,
        (false, true) => Layout::Readable,
        (false, false) => Layout::Table,
    };
    let columns = serde_json::from_value(settings["data"]["columns"].clone())?;
    let (forms, members) = (predictor.forms(&run.results.data.guesses), predictor.members());
    let mut tagger = Tagger {
        predictor,
        forms,
        members,
        columns,
        layout,
        lines_read: 0,
        tagged: 0,
        untrained: 0,
    };
    match text {
        Some(text) => tagger.tag_text(&text, &args.input.display().to_string())?,
        None => tagger.tag_standard_input(&decoder)?,
    }
    decoder.notes().iter().chain(&tagger.forms.notes()).for_each(|note| tell(note));
    if tagger.untrained > 0 {
        tracing::info!(
            "{} instances have no answer, since the run has no ensemble for their word.",
            tagger.untrained
        );
    }
    ensure!(tagger.lines_read + tagger.tagged + tagger.untrained > 0, "the input is empty");
    let known: Vec<&str> = tagger.predictor.lexelts().take(8).collect();
    ensure!(
        tagger.tagged > 0,
        "the input holds none of the run's words, such as {}",
        known.join(", ")
    );
    Ok(ExitCode::SUCCESS)
}

struct Tagger<'a> {
    predictor: Predictor<'a>,
    forms: Forms,
    members: Vec<String>,
    columns: BTreeMap<String, String>,
    layout: Layout,
    lines_read: usize,
    tagged: usize,
    untrained: usize,
}

impl Tagger<'_> {
    /// Plain text is tagged as it arrives. A table or XML is read whole.
    fn tag_standard_input(&mut self, decoder: &Decoder) -> Result<()> {
        let mut input = BufReader::with_capacity(1 << 20, io::stdin());
        let mut bytes = next_lines(&mut input)?;
        let is_plain = |text| matches!(self.read_instances(text, STANDARD_INPUT), Ok(None));
        if !str::from_utf8(&bytes).is_ok_and(is_plain) {
            input.take(MAX_FILE + 1).read_to_end(&mut bytes)?;
            return self.tag_text(&decoder.decode(&bytes, STANDARD_INPUT)?, STANDARD_INPUT);
        }
        while !bytes.is_empty() {
            self.tag_lines(&decoder.decode(&bytes, STANDARD_INPUT)?)?;
            bytes = next_lines(&mut input)?;
        }
        Ok(())
    }

    fn read_instances(&self, text: &str, name: &str) -> Result<Option<(Instances, Guesses)>> {
        datasets::read_instances(text, name, &self.columns, &self.predictor.language)
    }

    fn tag_text(&mut self, text: &str, name: &str) -> Result<()> {
        let Some((Instances { spellings, items }, guesses)) = self.read_instances(text, name)?
        else {
            return self.tag_lines(text);
        };
        guesses.notes().iter().for_each(|note| tell(note));
        items.chunks(16 * BATCH).try_for_each(|items| {
            self.tag(Instances { spellings: spellings.clone(), items: items.to_vec() })
        })
    }

    fn tag_lines(&mut self, text: &str) -> Result<()> {
        let before = self.lines_read;
        let lines = numbered_lines(text).map(|(number, line)| (before + number, line));
        for lines in Vec::from_iter(lines).chunks(BATCH) {
            self.lines_read += lines.len();
            let instances = self.forms.find(lines.iter().copied());
            self.tag(instances)?;
        }
        Ok(())
    }

    fn tag(&mut self, instances: Instances) -> Result<()> {
        let mut text = String::new();
        for prediction in self.predictor.predict(instances)? {
            if self.tagged + self.untrained == 0 {
                text += &header(self.layout, &self.members);
            }
            *(if prediction.sense.is_some() { &mut self.tagged } else { &mut self.untrained }) += 1;
            text += &line(self.layout, &self.members, &prediction);
        }
        Ok(crate::cli::print(&text)?)
    }
}

/// A note quotes the input, which may hold anything.
fn tell(note: &str) {
    tracing::info!("{}", one_line(note, 2000));
}

/// The whole lines that have arrived, after waiting for at least one.
fn next_lines(input: &mut BufReader<io::Stdin>) -> io::Result<Vec<u8>> {
    let mut bytes = input.fill_buf()?.to_vec();
    input.consume(bytes.len());
    if bytes.last().is_some_and(|&last| last != b'\n') {
        input.take(MAX_FILE).read_until(b'\n', &mut bytes)?;
    }
    Ok(bytes)
}
