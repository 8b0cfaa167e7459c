//! What people read after a run: its summary, boards, comparisons and the report.

mod board;
pub mod browser;
mod compare;
mod for_papers;
mod pages;
mod report;
mod summary;

use serde_json::Value;

use crate::support::Project;

/// The output of a command that is given `--json`.
#[track_caller]
fn json(project: &Project, arguments: &[&str]) -> Value {
    serde_json::from_str(&project.succeed(&[arguments, &["--json"]].concat())).unwrap()
}

#[track_caller]
fn row<'a>(board: &'a Value, name: &str) -> &'a Value {
    let mut rows = board["rows"].as_array().unwrap().iter();
    rows.find(|row| row["name"] == name).unwrap_or_else(|| panic!("no row is called {name}"))
}

/// Has `exp.yaml`, on rows whose senses and text would be markup, a formula and an escape code.
fn hostile_project() -> Project {
    let rows = |range: std::ops::Range<usize>, only: &str| {
        let row = |n: usize| {
            let sense = ["<img src=x onerror=alert(1)>", "=1+1"]
                [usize::from(n.is_multiple_of(3) != n.is_multiple_of(7))];
            let side = ["river", "savings", "old"][n % 3];
            format!(
                "bank,{sense},</script><script>alert({n})</script> {side} [[bank]] {only} \x1b[31m <!-- {n}\n"
            )
        };
        range.map(row).collect::<String>()
    };
    Project::on_rows(&rows(0..40, "trainonly"), &rows(40..70, "testonly"))
}
