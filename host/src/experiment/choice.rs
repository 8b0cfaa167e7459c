//! Values that are a bare name or a mapping, such as a choice of plugin.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, MapAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Serialize};

/// The keys that hold a list of [`PluginChoice`]s.
pub(super) const PLUGIN_LISTS: [&str; 3] = ["classifiers", "combiners", "metrics"];

/// A plugin's parameters.
pub type Params = serde_json::Map<String, serde_json::Value>;
/// Parameters for plugins that take part, by the name that each has in the run.
pub type ParamsByName = BTreeMap<String, Params>;

/// A mapping for which a bare name can stand.
pub trait Named {
    fn named(name: &str) -> Self;
}

/// Reads either form. Unlike an untagged enum, it keeps the error of a faulty mapping.
#[derive(Clone, Default, Serialize)]
pub struct NameOr<T>(pub T);

impl<'de, T: Named + Deserialize<'de>> Deserialize<'de> for NameOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Either(PhantomData)).map(NameOr)
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: Named + Deserialize<'de>> Visitor<'de> for Either<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name or a mapping")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        Ok(T::named(name))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }
}

/// One plugin's part in an experiment.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PluginChoice {
    pub plugin: String,
    /// Its name in the results, so that one plugin can take part several times.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    #[serde(default)]
    pub params: Params,
}

impl Named for PluginChoice {
    fn named(name: &str) -> Self {
        Self { plugin: name.to_owned(), alias: None, params: Params::new() }
    }
}
