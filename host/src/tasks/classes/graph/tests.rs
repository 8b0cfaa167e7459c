//! The default method on planted classes.

use sensemble_api::Word;

use super::link::{Join, average_link};
use super::pool::pool;
use super::weights::{ContextTest, weigh};
use super::*;

const CLASS: usize = 12;
const WORDS: usize = 10 * CLASS;

/// A metric that gives each word ten neighbours, of which about `right` are of its class.
fn metric(seed: u64, right: f64) -> Neighbours {
    let mut random = fastrand::Rng::with_seed(seed);
    let list = |word: usize| {
        let mut rows = Vec::new();
        while rows.len() < 10 {
            let first = word / CLASS * CLASS;
            let row = if random.f64() < right {
                first + random.usize(..CLASS)
            } else {
                random.usize(..WORDS)
            };
            if row != word && !rows.contains(&row) {
                rows.push(row);
            }
        }
        rows.into_iter()
            .map(|row| Neighbour { row: row as u32, similarity: 1.0, standing: 2.0 })
            .collect()
    };
    (0..WORDS).map(list).collect()
}

/// A judge for a corpus in which each class follows a word of its own.
fn judge() -> ContextTest {
    let word = |number: usize| Word(number as u32);
    let line = |row: usize| [word(1 + WORDS + row / CLASS), word(1 + row), word(0)];
    let tokens: Vec<Word> = [word(0)].into_iter().chain((0..WORDS).flat_map(line)).collect();
    ContextTest::new(&tokens, 2 * WORDS, &(1..=WORDS).map(word).collect::<Vec<_>>(), 0)
}

fn weights(metrics: &[&Neighbours]) -> Vec<f64> {
    let tested = Vec::from_iter(metrics.iter().map(|metric| judge().test(metric, false)));
    weigh(&tested, 1.0).iter().map(|one| one.weight).collect()
}

/// Two metrics of equal weight, on words of which every `rare`th is outside the core.
fn induced(metrics: [&Neighbours; 2], rare: usize, seeds: &[Class]) -> Vec<Class> {
    let size = metrics[0].len();
    let is_core = (1..=size).map(|number| number % rare != 0).collect();
    let words = Words { counts: vec![5; size], novelty: 1.0, is_core, stems: vec![None; size] };
    let graph = pool(size, &metrics.map(|metric| (metric, 0.5)));
    let induction = induce(&graph, &[0.5; 2], &words, &Text::default(), seeds);
    induction.best.iter().map(|&node| induction.tree.members(node)).collect()
}

#[test]
fn planted_classes_are_found_through_noise() {
    let mut classes = induced([&metric(1, 0.85), &metric(2, 0.85)], usize::MAX, &[]);
    classes.sort();
    assert_eq!(classes, (0..WORDS).collect::<Vec<_>>().chunks(CLASS).collect::<Vec<_>>());
}

#[test]
fn a_rare_word_is_admitted_only_where_it_clearly_fits() {
    let (mut metric, scattered) = (metric(1, 1.0), CLASS - 1);
    metric.iter_mut().for_each(|list| list.retain(|near| near.row as usize != scattered));
    for (class, near) in metric[scattered].iter_mut().enumerate() {
        near.row = (class * CLASS) as u32;
    }
    let mut members = induced([&metric, &metric], CLASS, &[]).concat();
    members.sort_unstable();
    assert_eq!(members, Vec::from_iter((0..WORDS).filter(|&row| row != scattered)));
}

#[test]
fn seeds_keep_their_classes_even_against_the_metrics() {
    let metric = metric(1, 1.0);
    let seeds = [vec![30], vec![0, 1, 119], vec![2]];
    let classes = induced([&metric, &metric], usize::MAX, &seeds);
    assert_eq!(classes[0], Vec::from_iter(24..36));
    for (seeds, class) in seeds.iter().zip(&classes) {
        assert!(seeds.iter().all(|seed| class.contains(seed)), "{class:?}");
    }
}

#[test]
fn junk_gets_no_weight_even_when_its_copies_outnumber_the_rest() {
    let (good, junk, silent) = (metric(1, 0.8), metric(2, 0.0), vec![Vec::new(); WORDS]);
    assert_eq!(weights(&[&good, &junk, &junk, &junk, &silent]), [1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn copies_of_a_metric_share_its_weight() {
    let (copied, other) = (metric(1, 0.3), metric(2, 0.3));
    let weights = weights(&[&other, &copied, &copied, &copied, &copied]);
    assert!((0.4..0.6).contains(&weights[0]), "{weights:?}");
}

#[test]
fn a_pretrained_metric_counts_for_more_in_freer_text() {
    let metrics = [metric(1, 0.8), metric(2, 0.8)];
    let tested = [judge().test(&metrics[0], true), judge().test(&metrics[1], false)];
    let [formulaic, free, endless] =
        [0.2, 2.0, f64::INFINITY].map(|it| weigh(&tested, it)[0].weight);
    assert!(formulaic < 0.5 && free > 0.8, "{formulaic} {free}");
    assert_eq!(free, endless);
}

#[test]
fn average_link_joins_by_the_mean_over_all_pairs() {
    let later = [vec![0.875, 0.5, 0.125], vec![0.25, 0.125], vec![0.25], vec![]];
    let later = (1..).zip(later).map(|(first, values)| (first..).zip(values).collect());
    let alike = sparse::mirrored(later.collect(), &|_| true);
    let join = |absorbed, similarity| Join { kept: 0, absorbed, similarity, size: absorbed + 1 };
    // The last word's mean is 1/6, which is under the threshold.
    assert_eq!(average_link(alike, vec![1; 4], 0.2), [join(1, 0.875), join(2, 0.375)]);
}

#[test]
fn average_link_makes_the_joins_of_a_search_through_all_pairs() {
    const SIZE: usize = 25;
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let later = |row: u32| {
            let links = (row + 1..SIZE as u32).map(|other| (other, random.f64() * 3.0 - 2.0));
            links.filter(|link| link.1 > 0.0).collect()
        };
        let alike = sparse::mirrored((0..SIZE as u32).map(later).collect(), &|_| true);
        let mean = |a: &Class, b: &Class| {
            let links = a.iter().flat_map(|&row| &alike[row]);
            let between = links.filter(|link| b.contains(&(link.0 as usize)));
            between.map(|link| link.1).sum::<f64>() / (a.len() * b.len()) as f64
        };
        let mut joins = average_link(alike.clone(), vec![1; SIZE], 0.0);
        joins.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        assert_eq!(joins.len(), SIZE - 1);
        let mut clusters = Vec::from_iter((0..SIZE).map(|row| vec![row]));
        for join in joins {
            let pairs = (0..SIZE).flat_map(|b| (0..b).map(move |a| (a, b)));
            let means = pairs.map(|(a, b)| mean(&clusters[a], &clusters[b]));
            assert!((means.fold(0.0, f64::max) - join.similarity).abs() < 1e-9);
            let absorbed = std::mem::take(&mut clusters[join.absorbed]);
            clusters[join.kept].extend(absorbed);
        }
    }
}

#[test]
fn the_class_whose_members_are_named_together_comes_first() {
    let stems = (0..WORDS).map(|row| Some(row.to_string())).collect();
    let words = Words { counts: vec![5; WORDS], novelty: 1.0, is_core: vec![true; WORDS], stems };
    let graph = pool(WORDS, &[(&metric(1, 1.0), 1.0)]);
    let candidates = Vec::from_iter((1..=WORDS as u32).map(Word));
    for (home, class) in candidates.chunks(CLASS).enumerate() {
        let tokens = [class.repeat(5), vec![Word::BOUNDARY; 50_000]].concat();
        let spellings = vec![String::new(); WORDS + 1];
        let text = Text { spellings, tokens, candidates: candidates.clone() };
        let induction = induce(&graph, &[1.0], &words, &text, &[]);
        assert_eq!(induction.tree.members(induction.best[0])[0], home * CLASS);
    }
}

#[test]
fn metrics_without_neighbours_give_no_classes() {
    assert!(induced([&vec![Vec::new(); 5]; 2], usize::MAX, &[]).is_empty());
}
