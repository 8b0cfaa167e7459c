//! One submission's results, in the form that Gradescope's autograder reads.

use serde_json::{Value, json};

use super::feedback::StudentPage;

const POINTS: f64 = 100.0;

/// The score is that on the public part, so nothing here needs hiding from the submitter.
pub fn results(page: &StudentPage) -> Value {
    let row = page.row;
    let points = |share: f64| (share * POINTS * 100.0).round() / 100.0;
    // An adjusted Rand index can be below zero.
    let score = points(row.score.map_or(0.0, |score| score.value.max(0.0)));
    let (problems, log) = (page.problems(), page.log());
    let status = |has_passed| if has_passed { "passed" } else { "failed" };
    let mut tests = vec![
        json!({
            "name": "Builds and runs",
            "status": status(problems.is_empty()),
            "output": problems.join("\n\n"),
        }),
        json!({
            "name": "Score",
            "score": score,
            "max_score": POINTS,
            "status": status(row.score.is_some()),
            "output": page.excerpt().to_terminal(),
        }),
    ];
    let mistakes = page.feedback.mistakes.iter().map(|mistake| {
        let [before, target, after] = &mistake.context;
        format!("{before}[[{target}]]{after}\n  is {}, not {}\n", mistake.right, mistake.answer)
    });
    for (name, output) in
        [("Misjudged training sentences", mistakes.collect()), ("What it printed", log)]
    {
        if !output.is_empty() {
            tests.push(json!({"name": name, "status": "passed", "output": output}));
        }
    }
    let mut leaderboard = vec![json!({"name": "Score", "value": score})];
    leaderboard.extend(
        row.contribution.map(|gain| json!({"name": "Contribution", "value": points(gain)})),
    );
    json!({
        "score": score,
        "output": page.board.basis,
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
