//! The encoding of requests and replies between the host and a plugin.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The bytes of a message.
pub fn encode<T: Serialize + ?Sized>(message: &T) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages hold only sequences of known length")
}

/// The message in `bytes`.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|error| format!("malformed message: {error}"))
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
