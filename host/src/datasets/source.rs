//! What an experiment says about its labelled data.

use std::path::PathBuf;

use super::faults::Unclear;
use super::formats::columns::Headings;
use super::formats::has_split;

/// Where labelled data is, and how to read it.
#[derive(Default)]
pub struct Source {
    /// A file or a folder. Of a list it is the first, which only names the data. It is empty if there
    /// is only an inventory to learn from.
    pub train: PathBuf,
    pub more_train: Vec<PathBuf>,
    pub train_key: Option<PathBuf>,
    pub test: Option<PathBuf>,
    pub more_test: Vec<PathBuf>,
    pub test_key: Option<PathBuf>,
    pub sensemap: Option<PathBuf>,
    pub inventory: Option<PathBuf>,
    pub columns: Headings,
    pub unclear: Unclear,
    /// Of the files that are not UTF-8. Without it, theirs is guessed.
    pub encoding: Option<String>,
}

impl Source {
    pub fn train_paths(&self) -> Vec<PathBuf> {
        let paths = [&self.train].into_iter().chain(&self.more_train);
        paths.filter(|path| !path.as_os_str().is_empty()).cloned().collect()
    }

    /// Those that are given, or else the training folders that hold test data too.
    pub fn test_paths(&self) -> Vec<PathBuf> {
        match &self.test {
            Some(test) => [test].into_iter().chain(&self.more_test).cloned().collect(),
            None => self.train_paths().into_iter().filter(|path| has_split(path, "test")).collect(),
        }
    }

    /// The files and folders of instances or labels. WordNet's count SemCor's labels.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let others = [&self.train_key, &self.test_key, &self.inventory].into_iter().flatten();
        [self.train_paths(), self.test_paths(), others.cloned().collect()].concat()
    }

    /// Those, and what each folder holds, since a link in it may lead elsewhere.
    pub fn files(&self) -> Vec<PathBuf> {
        let files = self.named_files();
        let inside = files.iter().flat_map(|path| path.read_dir()).flatten().flatten();
        files.iter().cloned().chain(inside.map(|entry| entry.path())).collect()
    }
}
