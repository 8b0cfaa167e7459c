//! One submission's results, in the form that Gradescope's autograder reads.

use serde_json::{Value, json};

use super::feedback::StudentPage;

/// The mark rests on what the submitter may see, so nothing here needs hiding from them.
pub fn results(page: &StudentPage) -> Value {
    let (row, problems, log) = (page.row, page.problems(), page.log());
    let points = |share: f64| (share * 1e4).round() / 100.0;
    let status = |has_passed| if has_passed { "passed" } else { "failed" };
    let mut tests = Vec::from_iter(page.mark.items.iter().map(|item| {
        json!({
            "name": item.name,
            "score": item.points,
            "max_score": item.out_of,
            "status": status(item.points > 0.0),
            "output": item.reason,
        })
    }));
    if !problems.is_empty() {
        let output = problems.join("\n\n");
        tests.insert(0, json!({"name": "What went wrong", "status": "failed", "output": output}));
    }
    let mistakes = page.feedback.mistakes.iter().map(|mistake| {
        let [before, target, after] = &mistake.context;
        format!("{before}[[{target}]]{after}\n  is {}, not {}\n", mistake.right, mistake.answer)
    });
    for (name, output) in [
        ("Where it stands", page.excerpt().to_terminal()),
        ("Misjudged training sentences", mistakes.collect()),
        ("What it printed", log),
    ] {
        if !output.is_empty() {
            tests.push(json!({"name": name, "status": "passed", "output": output}));
        }
    }
    let score = points(row.score.map_or(0.0, |score| score.value));
    let mut leaderboard = vec![json!({"name": "Score", "value": score})];
    leaderboard.extend(
        row.contribution.map(|gain| json!({"name": "Contribution", "value": points(gain)})),
    );
    json!({
        "score": page.mark.points,
        "output": ([&[page.board.basis.as_str()], &page.remarks()[..]].concat().join(" ")),
        "output_format": "text",
        "test_output_format": "text",
        "visibility": "visible",
        // The terminal shows the instructor's board.
        "stdout_visibility": "hidden",
        "extra_data": {"sensemble": env!("CARGO_PKG_VERSION")},
        "tests": tests,
        "leaderboard": leaderboard,
    })
}
