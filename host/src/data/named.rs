//! The benchmark sets that an experiment can name, and where they are kept.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::Source;

/// The folder of a named set that is present.
pub fn folder(name: &str) -> Result<PathBuf> {
    let root = match std::env::var_os("SENSEMBLE_DATA").filter(|root| !root.is_empty()) {
        Some(root) => root.into(),
        None => dirs::data_dir()
            .context("there is no home folder; set SENSEMBLE_DATA")?
            .join("sensemble"),
    };
    let folder: PathBuf = root.join(name);
    if !folder.is_dir() {
        bail!(
            "the data set {name} is not in {}; get it with `sensemble data get {name}`",
            root.display()
        );
    }
    Ok(folder)
}

/// The files of a named set of labelled instances.
pub fn wsd_source(name: &str) -> Result<Source> {
    let [train, train_key, test, test_key, sensemap] = match name {
        "senseval2-en" => [
            "corpus.xml.gz",
            "eng-lex-sample.training.key",
            "eng-lex-samp.evaluation.xml",
            "key",
            "sensemap",
        ],
        "senseval2-es" => ["training.xml", "", "test.xml", "key", ""],
        "nltk-senseval" => ["senseval.zip", "", "", "", ""],
        "coarsewsd20" => [""; 5],
        _ => bail!("{name:?} is not a set of labelled instances; see `sensemble data list`"),
    };
    let folder = folder(name)?;
    let file = |name: &str| (!name.is_empty()).then(|| folder.join(name));
    Ok(Source {
        train: folder.join(train),
        train_key: file(train_key),
        test: file(test),
        test_key: file(test_key),
        sensemap: file(sensemap),
        ..Source::default()
    })
}
