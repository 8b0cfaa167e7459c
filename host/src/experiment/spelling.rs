//! Suggests the valid name that a misspelt one is nearest to.

/// The end of an error about `given`: the nearest valid name, and all of them if they are few.
pub fn suggestion<'a>(given: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    among(given, &Vec::from_iter(valid))
}

fn among(given: &str, valid: &[&str]) -> String {
    let given = given.to_lowercase();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&given, name) + strsim::jaro_winkler(&given, name)
    };
    let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        None => "there are none".to_owned(),
        Some(nearest) if !(2..=20).contains(&valid.len()) => format!("did you mean `{nearest}`?"),
        Some(nearest) => format!("did you mean `{nearest}`? The choices are: {}", valid.join(", ")),
    }
}
