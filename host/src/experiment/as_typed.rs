//! Keeps words, names and paths as they were typed, where YAML would make `1.10` the number 1.1.

use serde_json::Value;

use super::choice::PLUGIN_LISTS;

/// The keys under `data` that hold a number or a switch.
const DATA_NUMBERS: [&str; 5] =
    ["cross_validate", "max_candidates", "min_count", "tokenised", "lowercase"];
/// Stands in a path for any item of a list.
const ITEM: &str = "[]";

/// Puts the text of `typed` into `value` wherever a setting is text. Both are at the dotted `key`.
pub fn restore(key: &str, value: &mut Value, typed: &Value) {
    match (value, key.strip_prefix("sweep.")) {
        (Value::Object(fields), _) => {
            for (name, field) in fields {
                restore(format!("{key}.{name}").trim_start_matches('.'), field, &typed[name]);
            }
        }
        (Value::Array(items), axis) => {
            // An item of a sweep is a value of its axis, for which `null` is the default.
            let key = axis.map_or_else(|| format!("{key}.{ITEM}"), str::to_owned);
            for (index, item) in items.iter_mut().enumerate() {
                restore(&key, item, &typed[index]);
            }
        }
        (Value::Null, _) if !key.ends_with(ITEM) => {}
        (value, _) if is_text(key) => value.clone_from(typed),
        _ => {}
    }
}

fn is_text(key: &str) -> bool {
    match Vec::from_iter(key.split('.'))[..] {
        ["data", name, ..] => !DATA_NUMBERS.contains(&name),
        ["data" | "words" | "language" | "plugins" | "outside" | "resources" | "method", ..] => {
            true
        }
        [list, _] | [list, _, "as" | "plugin"] => PLUGIN_LISTS.contains(&list),
        _ => false,
    }
}
