//! Sets a value by its dotted key, for `--set` and for sweeps.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Map, Value, json};

use super::choice::PLUGIN_LISTS;
use super::suggestion;

/// Sets `key` to `value`, and gives its path with each list item as a position.
///
/// A list item goes by its position from 0 or by its name: `classifiers.knn.params.k`.
pub fn set(root: &mut Value, key: &str, value: Value) -> Result<Vec<String>> {
    // An axis of a sweep is itself a dotted key.
    if let (Some(axis), Value::Object(root)) = (key.strip_prefix("sweep."), &mut *root) {
        let axes = root.entry("sweep").or_insert(json!({})).as_object_mut();
        axes.context("`sweep` is not a mapping")?.insert(axis.to_owned(), value);
        return Ok(vec!["sweep".to_owned(), axis.to_owned()]);
    }
    let mut path: Vec<String> = Vec::new();
    let mut node = root;
    for step in key.split('.') {
        ensure!(!step.is_empty(), "expected a dotted key such as `limits.seconds`");
        // A bare name is short for a mapping, which a deeper key needs.
        match &*node {
            Value::String(name) if path == ["data"] => *node = json!({"name": name}),
            Value::String(name) if is_plugin(&path) => *node = json!({"plugin": name}),
            Value::Null => *node = Value::Object(Map::new()),
            _ => {}
        }
        node = match node {
            Value::Object(fields) => {
                path.push(step.to_owned());
                fields.entry(step).or_insert(Value::Null)
            }
            Value::Array(items) => {
                let index = position(items, step, &path.join("."))?;
                path.push(index.to_string());
                &mut items[index]
            }
            _ => {
                return Err(anyhow!("`{}` is a single value, with no `{step}`", path.join(".")));
            }
        };
    }
    *node = value;
    Ok(path)
}

fn is_plugin(path: &[String]) -> bool {
    matches!(path, [list, _] if PLUGIN_LISTS.contains(&list.as_str())) || path == ["encoder"]
}

fn position(items: &[Value], step: &str, list: &str) -> Result<usize> {
    fn name(item: &Value) -> Option<&str> {
        item.get("as").or(item.get("plugin")).unwrap_or(item).as_str()
    }
    let named = items.iter().position(|item| name(item) == Some(step));
    named.or(step.parse().ok().filter(|&index| index < items.len())).ok_or_else(|| {
        anyhow!(
            "`{list}` has no item `{step}`; {}",
            suggestion(step, items.iter().filter_map(name))
        )
    })
}
