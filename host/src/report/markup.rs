//! Writes a table as Markdown or LaTeX, to be pasted into a paper.

use super::table::{BEST, Cell, Table};
use crate::text::one_line;

const WIDEST_CELL: usize = 400;

impl Table {
    /// The table as GitHub and Pandoc read it, under its caption.
    pub fn to_markdown(&self, caption: &str) -> String {
        let mut lines = self.lines(markdown, |text| format!("**{text}**"));
        let align = self.columns.iter().map(|column| if column.is_text { "---" } else { "--:" });
        lines.insert(1, align.map(str::to_owned).collect());
        let rows = lines.iter().map(|cells| format!("| {} |\n", cells.join(" | ")));
        format!("{}\n\n{}", markdown(caption), String::from_iter(rows))
    }

    /// A `table` environment, which needs the package `booktabs`.
    pub fn to_latex(&self, caption: &str) -> String {
        let lines = self.lines(latex, |text| format!("\\textbf{{{text}}}"));
        let mut rows = lines.iter().map(|cells| format!("{} \\\\\n", cells.join(" & ")));
        let (header, body) = (rows.next().unwrap_or_default(), String::from_iter(rows));
        let align =
            String::from_iter(self.columns.iter().map(|it| if it.is_text { 'l' } else { 'r' }));
        format!(
            "% Needs \\usepackage{{booktabs}}.\n\\begin{{table}}\n\\centering\n\\begin{{tabular}}{{{align}}}\n\
             \\toprule\n{header}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n\\caption{{{}}}\n\\end{{table}}\n",
            latex(caption)
        )
    }

    /// The headings, and then each row.
    fn lines(&self, escape: fn(&str) -> String, bold: fn(String) -> String) -> Vec<Vec<String>> {
        let cell = |cell: &Cell| {
            let text = escape(&format!("{} {}", cell.text, cell.aside));
            if cell.style == BEST { bold(text) } else { text }
        };
        let header = self.columns.iter().map(|column| escape(&column.name)).collect();
        [header]
            .into_iter()
            .chain(self.rows.iter().map(|row| row.cells.iter().map(cell).collect()))
            .collect()
    }
}

fn markdown(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&~$#".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text, WIDEST_CELL).trim().chars().flat_map(escape).collect()
}

fn latex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        // At the start of a row, these would be read as part of the `\\` before them.
        '*' | '[' => format!("{{{c}}}"),
        '<' | '>' | '|' => format!("${c}$"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '±' => "$\\pm$".to_owned(),
        '−' => "$-$".to_owned(),
        '–' => "--".to_owned(),
        _ => c.to_string(),
    };
    one_line(text, WIDEST_CELL).trim().chars().map(escape).collect()
}
