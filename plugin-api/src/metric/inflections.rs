//! Finds the forms of a word from spellings alone.

use std::collections::BTreeMap;

/// In any language, a stem is a word less an ending of up to this many letters.
const LONGEST_ENDING: usize = 3;
const SHORTEST_STEM: usize = 3;
/// A stem with more endings than this is only a common beginning.
const MOST_ENDINGS: usize = 60;
/// Two endings alternate if they do so on this share of the stems that the commonest two do.
const PRODUCTIVE: f32 = 0.04;

/// Pairs of forms whose endings alternate on many stems, as `y` and `ies` do (Goldsmith 2001).
/// `strait` and `strain` are no such pair. There is a list for each two endings.
pub fn inflections<'a>(forms: impl Iterator<Item = &'a str>) -> Vec<Vec<[&'a str; 2]>> {
    let mut by_stem: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for form in forms {
        let cuts = form.char_indices().map(|(at, _)| at).chain([form.len()]);
        for &cut in Vec::from_iter(cuts.skip(SHORTEST_STEM)).iter().rev().take(LONGEST_ENDING + 1) {
            by_stem.entry(&form[..cut]).or_default().push(form);
        }
    }
    let mut by_endings: BTreeMap<[&str; 2], Vec<[&str; 2]>> = BTreeMap::new();
    for (stem, forms) in by_stem.iter().filter(|(_, forms)| forms.len() <= MOST_ENDINGS) {
        for pair in (0..forms.len()).flat_map(|b| (0..b).map(move |a| [forms[a], forms[b]])) {
            let endings = pair.map(|form| &form[stem.len()..]);
            // Otherwise the pair has a longer stem, and is counted there.
            if endings[0].chars().next() != endings[1].chars().next() {
                by_endings.entry(endings).or_default().push(pair);
            }
        }
    }
    let most = by_endings.values().map(Vec::len).max().unwrap_or(0);
    let least = (PRODUCTIVE * most as f32).max(2.0);
    by_endings.into_values().filter(|pairs| pairs.len() as f32 >= least).collect()
}

#[test]
fn forms_are_related_only_by_endings_that_alternate_on_other_stems_too() {
    let forms = ["ala", "alas", "car", "cart", "strain", "strait", "árbol", "árboles"];
    let forms = forms.into_iter().chain(["casa", "casas", "flor", "flores"]);
    let related = [["flor", "flores"], ["árbol", "árboles"], ["ala", "alas"], ["casa", "casas"]];
    assert_eq!(inflections(forms).concat(), related);
}
