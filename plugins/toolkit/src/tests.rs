//! The toolkit's quick routines, against slow and obvious ones on seeded random data.

use fastrand::Rng;
use sensemble_api::testing::instances;
use sensemble_api::{Example, Examples, Extractor, Sense};

use crate::testing::assert_close;
use crate::{Backoff, Entry, Features, Memory, NaiveBayes, Row, Space, Table, math, ridge, views};

const FEATURES: usize = 60;

/// Rows in which, as in text, a few features are common and most are rare.
fn random_rows(random: &mut Rng, count: usize) -> Vec<Row> {
    let (mut entries, mut ends) = (Vec::new(), Vec::new());
    for _ in 0..count {
        for feature in 0..FEATURES {
            if random.usize(..=feature) == 0 {
                entries.push(Entry::new(feature, 0.1 + random.f32()));
            }
        }
        ends.push(entries.len());
    }
    Space::new(FEATURES, entries, &ends).rows()
}

/// Labels the rows with each sense in turn, and holds out every fifth.
fn examples<'a>(rows: &'a [Row], senses: &'a [Sense]) -> Examples<'a, Row> {
    let labelled = rows.iter().zip(senses.chunks(1).cycle()).enumerate();
    let kept = labelled.filter(|(at, _)| at % 5 != 4);
    Examples::new(
        kept.map(|(at, (row, sense))| Example::new(at, row, sense)).collect(),
        senses.len(),
    )
}

fn dot(a: &[Entry], b: &[Entry]) -> f32 {
    let pairs = a.iter().flat_map(|a| b.iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.feature == b.feature).map(|(a, b)| a.value * b.value).sum()
}

#[test]
fn the_quick_logarithm_is_right_to_five_places() {
    for step in -3000..3000 {
        let x = 1.0137_f32.powi(step);
        assert!((math::ln(x) - x.ln()).abs() < 1e-5, "{x}");
    }
}

#[test]
fn tables_of_every_width_give_the_plain_sums() {
    let rows = random_rows(&mut Rng::with_seed(1), 2);
    for columns in 1..70 {
        let multiples: Vec<f32> = (0..columns).map(|column| (column / 9) as f32).collect();
        let mut table = Table::new(FEATURES, columns);
        table.add_to_each(&rows[0], &multiples);
        let expected: Vec<f32> = multiples.iter().map(|m| m * dot(&rows[0], &rows[1])).collect();
        assert_close(&table.dot(&rows[1]), &expected);

        let entry = rows[0][0];
        let log = |m: &f32| entry.value * (m * m * entry.value + 0.5).ln();
        let expected: Vec<f32> = multiples.iter().map(log).collect();
        assert_close(&table.dot_ln(&multiples, &[(entry, 0.5)]), &expected);
    }
}

#[test]
fn the_index_gives_the_plain_dot_products() {
    let rows = random_rows(&mut Rng::with_seed(2), 100);
    for (row, line) in rows.iter().zip(rows[0].space().gram().lines()) {
        assert_close(line, &rows.iter().map(|other| dot(row, other)).collect::<Vec<_>>());
    }
}

#[test]
fn the_index_works_where_no_feature_is_common() {
    let entries = (0..FEATURES).map(|feature| Entry::new(feature, 2.0)).collect();
    let space = Space::new(FEATURES, entries, &Vec::from_iter(1..=FEATURES));
    let mut expected = [0.0; FEATURES];
    expected[40] = 6.0;
    assert_close(&space.similarities(&[Entry::new(40, 3.0)]), &expected);
}

#[test]
fn a_row_has_a_similarity_to_every_row_of_a_large_lexelt() {
    let count = Space::MEMORY + 1;
    let space = Space::new(1, vec![Entry::new(0, 2.0); count], &Vec::from_iter(1..=count));
    assert_eq!(space.similarities(&[Entry::new(0, 3.0)]), vec![6.0; count]);
}

#[test]
fn exact_and_approximate_ridge_agree() {
    let rows = random_rows(&mut Rng::with_seed(3), 80);
    let senses: Vec<Sense> = (0..7).map(Sense::new).collect();
    let examples = examples(&rows, &senses);
    let (exact, approximate) =
        (ridge::train(&examples, 0.5), ridge::approximate(&examples, 0.5, 300));
    rows.iter().for_each(|row| assert_close(&exact.dot(row), &approximate.dot(row)));
}

#[test]
fn a_singular_system_has_a_finite_solution() {
    let mut system = Table::new(2, 3);
    system.lines_mut().for_each(|line| line.copy_from_slice(&[4.0, 4.0, 2.0]));
    let solution = ridge::solve(system);
    assert_close(&[solution[0][0], solution[1][0]], &[0.5, 0.0]);
}

#[test]
fn the_nearest_examples_are_the_first_of_a_stable_sort() {
    let mut random = Rng::with_seed(4);
    let rows = random_rows(&mut random, 200);
    let senses: Vec<Sense> = (0..200).map(Sense::new).collect();
    let examples = examples(&rows, &senses);
    let similarities: Vec<f32> = rows.iter().map(|_| random.i8(-9..30).into()).collect();
    let mut sorted: Vec<_> =
        examples.iter().map(|e| (similarities[e.index()], e.senses())).collect();
    sorted.sort_by(|a, b| b.0.total_cmp(&a.0));
    for k in [1, 2, 7, 160, 1000] {
        assert_eq!(Memory::new(&examples).nearest(&similarities, k), sorted[..k.min(160)]);
    }
}

#[test]
fn naive_bayes_that_forgets_an_example_is_as_if_it_had_never_seen_it() {
    let (_, instances) = instances(&["a b [[x]]", "b c [[x]]", "c d [[x]]", "a e [[x]]"]);
    let (_, rows) = Features::new().presence(views::bag(2)).fit(&instances);
    let senses = [0, 1].map(Sense::new);
    let all = examples(&rows, &senses);
    let mut forgetful = NaiveBayes::train(&all, 0.3, Backoff::Uniform);
    forgetful.forget(&all[3]);
    let ignorant = NaiveBayes::train(&all.subset(|e| e.index() != 3), 0.3, Backoff::Uniform);
    assert_eq!(forgetful.scores(&rows[3]), ignorant.scores(&rows[3]));
}

#[test]
fn a_row_does_not_depend_on_other_lexelts_or_queries() {
    let sentences = ["a b [[x]] c", "d [[x]] a a", "q r [[y]] a s", "new a [[x]] c new other"];
    let (text, instances) = instances(&sentences);
    let features = views::standard(&text, views::WHOLE);
    let (first, _) = features.fit(&instances[..2]);
    let before = features.row(&first, &instances[3]).to_vec();
    let (second, _) = features.fit(&instances[2..3]);
    features.row(&second, &instances[3]);
    features.row(&first, &instances[2]);
    assert_eq!(features.row(&first, &instances[3]).to_vec(), before);
}

#[test]
fn each_style_treats_repeats_and_unseen_clues_in_its_own_way() {
    let (_, instances) = instances(&["a , [[x]]", "a b a , [[x]]"]);
    let values = |features: Features| {
        let row = features.row(&features.fit(&instances[..1]).0, &instances[1]);
        row.iter().map(|entry| entry.value).collect::<Vec<_>>()
    };
    assert_close(&values(Features::new().counts(views::bag(9))), &[2.0]);
    assert_close(&values(Features::new().presence(views::bag(9))), &[1.0]);
    // The unseen `b` is dropped, but the length is still √(2² + 1²).
    assert_close(&values(Features::new().cosine(5.0, views::bag(9))), &[2.0]);
    assert_close(&values(Features::new().list(views::positions(9))), &[1.0; 4]);
}
