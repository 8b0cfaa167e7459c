//! The only module that knows serde_yaml, which is archived upstream.

use std::cell::Cell;
use std::fmt;

use anyhow::{Result, anyhow, ensure};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_yaml::Value as Yaml;

const MOST_BYTES: usize = 64 << 10;
/// Aliases can multiply a small file, so its size is counted with them expanded.
const MOST_EXPANDED_BYTES: usize = 1 << 20;

/// Parses one YAML document.
pub fn parse(text: &str) -> Result<Value> {
    Ok(parse_twice(text)?.0)
}

/// A document as YAML reads it, and again with each number and switch as the text that was typed.
pub fn parse_twice(text: &str) -> Result<(Value, Value)> {
    ensure!(text.len() <= MOST_BYTES, "it is over the limit of 64 KiB; is it an experiment?");
    let has_tabs = text.lines().any(|line| line.trim_start_matches(' ').starts_with('\t'));
    let hint = if has_tabs { "; indent with spaces, not tabs" } else { "" };
    walk(text, None).map_err(|error| anyhow!("{error}{hint}"))?;
    // This step refuses a key that occurs twice, which JSON's own type would let pass.
    let shape: Yaml = serde_yaml::from_str(text)?;
    let read = |as_typed| -> Result<Value> {
        let seed = Reread { shape: &shape, as_typed };
        let mut value = seed.deserialize(serde_yaml::Deserializer::from_str(text))?;
        value.apply_merge()?;
        Ok(serde_json::to_value(value)?)
    };
    Ok((read(false)?, read(true)?))
}

/// Writes one YAML document.
pub fn write(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_yaml::to_string(value)?)
}

/// The line of the key or list item at `path`, or else of the nearest one that encloses it.
pub fn line_of(text: &str, path: &[String]) -> Option<usize> {
    let line = |depth| Some(walk(text, Some(&path[..depth])).err()?.location()?.line());
    (1..=path.len()).rev().find_map(line)
}

fn walk(text: &str, target: Option<&[String]>) -> Result<(), serde_yaml::Error> {
    let room = Cell::new(MOST_EXPANDED_BYTES);
    Walk { target, room: &room }.deserialize(serde_yaml::Deserializer::from_str(text))
}

/// Reads a node whose shape is known. serde_yaml gives a scalar's text only if asked for a string.
#[derive(Clone, Copy)]
struct Reread<'a> {
    shape: &'a Yaml,
    as_typed: bool,
}

impl<'de> DeserializeSeed<'de> for Reread<'_> {
    type Value = Yaml;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Yaml, D::Error> {
        match self.shape {
            Yaml::Sequence(_) | Yaml::Mapping(_) => deserializer.deserialize_any(self),
            Yaml::Number(_) | Yaml::Bool(_) if self.as_typed => {
                String::deserialize(deserializer).map(Yaml::String)
            }
            _ => Yaml::deserialize(deserializer),
        }
    }
}

impl<'de> Visitor<'de> for Reread<'_> {
    type Value = Yaml;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or a mapping")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Yaml, A::Error> {
        let mut list = Vec::new();
        for shape in self.shape.as_sequence().into_iter().flatten() {
            // In a list, `null` may be a word.
            list.extend(match shape.is_null() && self.as_typed {
                true => items.next_element()?.map(Yaml::String),
                false => items.next_element_seed(Self { shape, ..self })?,
            });
        }
        Ok(Yaml::Sequence(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Yaml, A::Error> {
        let mut mapping = serde_yaml::Mapping::new();
        for (_, shape) in self.shape.as_mapping().into_iter().flatten() {
            let key = Yaml::String(entries.next_key()?.unwrap_or_default());
            mapping.insert(key, entries.next_value_seed(Self { shape, ..self })?);
        }
        Ok(Yaml::Mapping(mapping))
    }
}

/// Visits every node, and fails at the target, since only errors carry a location.
#[derive(Clone, Copy)]
struct Walk<'a> {
    target: Option<&'a [String]>,
    room: &'a Cell<usize>,
}

impl Walk<'_> {
    fn enter<E: de::Error>(self, size: usize) -> Result<(), E> {
        let room = self.room.get().checked_sub(size + 8);
        self.room.set(room.ok_or_else(|| E::custom("its aliases expand past the limit of 1 MiB"))?);
        match self.target {
            Some([]) => Err(E::custom("found")),
            _ => Ok(()),
        }
    }

    fn child(self, step: &str) -> Self {
        let on_path = self.target.and_then(<[_]>::split_first).filter(|(first, _)| *first == step);
        Self { target: on_path.map(|(_, rest)| rest), ..self }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E: de::Error>(self $(, _: $kind)?) -> Result<(), E> {
            self.enter(0)
        }
    )*};
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("plain YAML, without tags")
    }

    visit_scalars!(visit_unit(), visit_none(), visit_bool(bool), visit_i64(i64), visit_u64(u64));

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        match number.is_finite() {
            true => self.enter(0),
            false => Err(E::custom("numbers must be finite")),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.enter(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.enter(0)?;
        let mut index = 0_usize;
        while items.next_element_seed(self.child(&index.to_string()))?.is_some() {
            index += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.enter(0)?;
        while let Some(child) = entries.next_key_seed(Key(self))? {
            entries.next_value_seed(child)?;
        }
        Ok(())
    }
}

/// Reads a key and gives the walk for its value. A value may start on a later line than its key.
struct Key<'a>(Walk<'a>);

impl<'de, 'a> DeserializeSeed<'de> for Key<'a> {
    type Value = Walk<'a>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Walk<'a>, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'a> Visitor<'_> for Key<'a> {
    type Value = Walk<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name as the key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Walk<'a>, E> {
        let child = self.0.child(key);
        child.enter(key.len()).map(|()| child)
    }
}
