//! Stores a context once for all its targets: an instance with no tokens has those of the one before.

use serde::{Deserialize, Deserializer, Serializer};

use crate::text::{Instance, Tokens};

pub fn serialize<S: Serializer>(instances: &[Instance], serializer: S) -> Result<S::Ok, S::Error> {
    let none = Tokens::default();
    serializer.collect_seq(instances.iter().enumerate().map(|(at, instance)| {
        let Instance { lexelt, id, group, senses, tokens, tags, target } = instance;
        let is_shared = at > 0 && instance.shares_context(&instances[at - 1]);
        let (tokens, tags) = if is_shared { (&none, &none) } else { (tokens, tags) };
        (lexelt, id, group, senses, tokens, tags, target)
    }))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Instance>, D::Error> {
    let mut instances = Vec::<Instance>::deserialize(deserializer)?;
    for at in 1..instances.len() {
        if instances[at].tokens.is_empty() {
            instances[at].tokens = instances[at - 1].tokens.clone();
            instances[at].tags = instances[at - 1].tags.clone();
        }
    }
    Ok(instances)
}
