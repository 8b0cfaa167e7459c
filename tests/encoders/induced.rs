//! The vectors that `induced-kernel` induces from the training text.

use crate::support::{Project, accuracy, system};

/// Both figures use the same folds, but only the held-out one has seen the text that it scores.
#[test]
fn held_out_accuracy_agrees_with_an_outer_cross_validation() {
    const SEEDS: usize = 12;
    let project = Project::on_sample("classifiers: [induced-kernel]\n");
    let gap = |seed| {
        let setting = format!("seed={seed}");
        let inner = project.run_into(&format!("inner{seed}"), &["--set", &setting]);
        let outer = project.run_into(
            &format!("outer{seed}"),
            &["--set", &setting, "--set", "data.cross_validate=true"],
        );
        system(&inner, "induced-kernel")["held_out"]["accuracy"].as_f64().unwrap()
            - accuracy(&outer, "induced-kernel")
    };
    let mean = (0..SEEDS).map(gap).sum::<f64>() / SEEDS as f64;
    assert!(mean.abs() < 0.015, "{mean}");
}
