//! What every kind of plugin has in common: parameters, and a session that answers requests.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Manifest, wire};

/// Answers one encoded request at a time.
pub type Session = Box<dyn FnMut(&[u8]) -> Result<Vec<u8>, String>>;

/// A plugin as the ABI sees it. The export macros build one.
pub struct Export {
    /// Its description.
    pub describe: fn() -> Result<Manifest, String>,
    /// Checks parameters, given as JSON.
    pub validate: fn(&str) -> Result<(), String>,
    /// Opens a session with parameters and the host's read-only inputs.
    pub start: fn(&str, &Inputs) -> Result<Session, String>,
}

/// The read-only inputs that a plugin's manifest asked for.
#[derive(Clone)]
pub struct Inputs(Vec<(String, &'static [u8])>);

impl Inputs {
    /// The host sends them in the order of [`Manifest::inputs`].
    pub fn new(manifest: &Manifest, sent: impl IntoIterator<Item = &'static [u8]>) -> Self {
        Self(manifest.inputs().map(str::to_owned).zip(sent).collect())
    }

    /// The input of this name.
    pub fn get(&self, name: &str) -> Result<&'static [u8], String> {
        let found = self.0.iter().find(|(other, _)| other == name);
        found
            .map(|&(_, bytes)| bytes)
            .ok_or_else(|| format!("needs the input `{name}`, and was not sent it"))
    }
}

/// Makes a session from a function on decoded messages.
pub fn serve<Request: DeserializeOwned, Reply: Serialize>(
    mut answer: impl FnMut(Request) -> Result<Reply, String> + 'static,
) -> Session {
    Box::new(move |request| Ok(wire::encode(&answer(wire::decode_request(request)?)?)))
}

/// Adds the defaults of the parameter struct `P` to a manifest.
pub fn describe<P: Default + Serialize>(manifest: Manifest) -> Result<Manifest, String> {
    // Going through text keeps an `f32` such as 0.1 from being widened to 0.10000000149.
    let defaults = serde_json::to_string(&P::default()).map_err(|error| error.to_string())?;
    with_defaults(manifest, &defaults)
}

fn with_defaults(mut manifest: Manifest, defaults: &str) -> Result<Manifest, String> {
    match parse(defaults)? {
        Value::Object(parameters) => manifest.parameters = parameters,
        Value::Null => {}
        _ => return Err("a plugin must be a struct with named fields, or with none".into()),
    }
    Ok(manifest)
}

/// Reads a parameter struct from a JSON object that holds every field, or none.
pub fn parameters<P: Default + DeserializeOwned>(json: &str) -> Result<P, String> {
    let given = parse(json)?;
    if given.as_object().is_none_or(|fields| fields.is_empty()) {
        return Ok(P::default());
    }
    serde_json::from_value(given).map_err(|error| error.to_string())
}

fn parse(json: &str) -> Result<Value, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

/// Exports a plugin of any kind. `$kind` is a module with `KIND`, `validate` and `start`.
#[doc(hidden)]
#[macro_export]
macro_rules! export_plugin {
    ($($kind:ident)::+, $name:expr, $plugin:ty $(, $key:ident = $value:expr)*) => {
        $crate::export_root!($crate::session::Export {
            describe: || $crate::session::describe::<$plugin>(
                $crate::Manifest::new($name, $crate::$($kind)::+::KIND)
                    .summary(option_env!("CARGO_PKG_DESCRIPTION").unwrap_or(""))
                    .authors(option_env!("CARGO_PKG_AUTHORS").unwrap_or("").split(':'))
                    $(.$key($value))*
            ),
            validate: $crate::$($kind)::+::validate::<$plugin>,
            start: $crate::$($kind)::+::start::<$plugin>,
        });
    };
}
