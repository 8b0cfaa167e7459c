//! The encoding of requests and replies between the host and a plugin.
//!
//! A request grows by appending fields whose zero means "absent", such as an `Option` or a `Vec`. A
//! reader ignores what follows the fields that it knows, and takes those that it misses for zero.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Counts the changes to messages that were more than appending. Host and plugin must agree on it.
pub const PROTOCOL: u32 = 0;

/// An absent field takes one byte, so a request may lack this many.
const MOST_MISSING_FIELDS: usize = 64;

/// The bytes of a message.
pub fn encode<T: Serialize + ?Sized>(message: &T) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages hold only sequences of known length")
}

/// The message in `bytes`.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|error| format!("malformed message: {error}"))
}

/// A request from a host that may know fewer of its fields than the plugin does, or more.
pub fn decode_request<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    decode(bytes).or_else(|_| decode(&[bytes, &[0; MOST_MISSING_FIELDS]].concat()))
}

/// Numbers that travel as one block of bytes, which is far quicker than one by one.
#[derive(Clone, Debug, PartialEq)]
pub struct Block<T>(pub Vec<T>);

impl<T> Default for Block<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: bytemuck::Pod> Serialize for Block<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

impl<'de, T: bytemuck::Pod> Deserialize<'de> for Block<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: std::borrow::Cow<[u8]> = serde_bytes::deserialize(deserializer)?;
        if !bytes.len().is_multiple_of(size_of::<T>()) {
            return Err(serde::de::Error::custom("a block ends inside a number"));
        }
        Ok(Block(bytemuck::pod_collect_to_vec(&bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_may_have_more_fields_than_its_reader_knows_or_fewer() {
        type Later = (u32, Option<String>, Block<f32>);
        let later: Later = (7, Some("new".into()), Block(vec![1.0]));
        assert_eq!(decode_request::<(u32,)>(&encode(&later)), Ok((7,)));
        assert_eq!(decode_request::<Later>(&encode(&(7_u32,))), Ok((7, None, Block::default())));
    }
}
