//! What can be told of a Python file without an interpreter, which a helper script must not need.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use sensemble_api::Kind;

use crate::plugins::build::require_small_file;
use crate::text::pattern;

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import\b(\s*\([^)]*|(?:\\\r?\n|[^\n#;])*)",
    )
});
static CLASS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t]*class[ \t]+(\w+)[ \t]*(?:\(([^):]*))?"));

/// How many files may lie between a plugin and the one that derives from a class of sensemble's.
const DEEPEST_BASE: usize = 3;

pub struct Source(pub String);

impl Source {
    /// One that cannot be read is empty. One in UTF-16 is still recognised, so that its author hears of it.
    pub fn read(path: &Path) -> Self {
        let bytes = require_small_file(path).ok().and_then(|()| fs::read(path).ok());
        let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
        Self(text.replace(['\0', '\u{feff}', '\u{fffd}'], ""))
    }

    /// Dotted names. `from a import b` gives both `a` and `a.b`, since `b` may be a module.
    pub fn imports(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for found in IMPORT.captures_iter(&self.0) {
            let from = found.get(1).map(|from| from.as_str());
            let items = found[2]
                .lines()
                .flat_map(|line| line.split('#').next())
                .flat_map(|line| line.split(','));
            let items = items.filter_map(|item| dotted_names(item).next());
            names.extend(
                items.map(|item| from.map_or(item.into(), |from| format!("{from}.{item}"))),
            );
            names.extend(from.map(str::to_owned));
        }
        names
    }

    /// The names that a module or package beside it could have.
    pub fn modules(&self) -> BTreeSet<String> {
        let imports = self.imports();
        let parts = imports.iter().flat_map(|name| name.split('.'));
        parts.filter(|part| !part.is_empty()).map(str::to_owned).collect()
    }

    fn defines(&self, method: &str) -> bool {
        self.0.contains(&format!("def {method}("))
    }

    /// The last part of the name of each class that it derives from.
    fn bases(&self) -> Vec<&str> {
        let lists = CLASS.captures_iter(&self.0).filter_map(|found| found.get(2));
        lists
            .flat_map(|list| dotted_names(list.as_str()))
            .flat_map(|name| name.rsplit('.').next())
            .collect()
    }

    /// A class with a mistyped base counts too, so that its author hears of the mistake.
    fn own_kind(&self) -> Option<Kind> {
        let by_base = self.bases().into_iter().rev().find_map(|base| match base {
            "Classifier" | "Estimator" => Some(Kind::Classifier),
            "Metric" | "RowMetric" => Some(Kind::Metric),
            "Combiner" => Some(Kind::Combiner),
            _ => None,
        });
        let by_methods = || {
            let kind = if self.defines("vector") { Kind::Metric } else { Kind::Classifier };
            let is_imported = self.modules().contains("sensemble");
            (is_imported && self.has_methods() && CLASS.is_match(&self.0)).then_some(kind)
        };
        by_base.filter(|_| self.0.contains("sensemble")).or_else(by_methods)
    }

    fn has_methods(&self) -> bool {
        let sets = [&["train", "scores"][..], &["estimator"], &["vector"], &["prepare", "row"]];
        sets.iter().any(|set| set.iter().all(|method| self.defines(method)))
    }

    fn is_abstract(&self) -> bool {
        !self.has_methods()
            || ["abstractmethod", "NotImplementedError"].iter().any(|it| self.0.contains(it))
    }
}

fn dotted_names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).filter(|name| !name.is_empty())
}

pub fn is_python_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py")) && !path.is_dir()
}

/// The kind of plugin that a file seems to define, by itself or on a base class beside it.
pub fn python_kind(path: &Path) -> Option<Kind> {
    kind_within(path, DEEPEST_BASE)
}

fn kind_within(path: &Path, depth: usize) -> Option<Kind> {
    let source = Source::read(path);
    let inherited = |module: String| {
        let other = path.with_file_name(module + ".py");
        let is_base = |class: regex_lite::Captures| source.bases().contains(&&class[1]);
        let has_base = CLASS.captures_iter(&Source::read(&other).0).any(is_base);
        (has_base && depth > 0).then(|| kind_within(&other, depth - 1))?
    };
    source.own_kind().or_else(|| source.modules().into_iter().find_map(inherited))
}

/// Whether a file in a folder is a plugin, and not a script, a helper or other plugins' base class.
pub fn is_python_plugin(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_imported = || {
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let others = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut others =
            others.filter(|it| is_python_file(it) && it.file_name() != path.file_name());
        others.any(|it| Source::read(&it).modules().contains(&*stem) && python_kind(&it).is_some())
    };
    is_python_file(path)
        && !stem.starts_with('_')
        && python_kind(path).is_some()
        && !(Source::read(path).is_abstract() && is_imported())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_however_they_are_laid_out() {
        let text = "import a.b as c, d  # e\r\ntry: import f\nfrom g import (h,  # i, j\n  k as l)\n\
                    important = 1\ndef m():\n\tfrom . import n, \\\n o; import p";
        let names = Vec::from_iter(Source(text.into()).imports());
        assert_eq!(names, [".", "..n", "..o", "a.b", "d", "f", "g", "g.h", "g.k", "p"]);
    }
}
