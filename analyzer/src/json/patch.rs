use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Value;
use crate::prelude::*;

/// A JSON Patch, RFC 6902. Binary formats leave it out, since only the side that applies it needs it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Patch(pub(crate) Vec<Operation>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "op", rename_all = "lowercase")]
pub enum Operation {
    /// Also replaces a member that is there.
    Add {
        path: String,
        #[cfg_attr(feature = "schema", schemars(with = "serde_json::Value"))]
        value: Value<'static>,
    },
    Remove {
        path: String,
    },
    Move {
        from: String,
        path: String,
    },
}

impl Operation {
    pub fn add(path: impl Into<String>, value: impl Into<Value<'static>>) -> Self {
        Self::Add { path: path.into(), value: value.into() }
    }

    pub fn remove(path: impl Into<String>) -> Self {
        Self::Remove { path: path.into() }
    }

    pub fn rename(from: impl Into<String>, path: impl Into<String>) -> Self {
        Self::Move { from: from.into(), path: path.into() }
    }
}

impl Serialize for Patch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { self.0.serialize(serializer) } else { serializer.serialize_unit() }
    }
}

impl<'de> Deserialize<'de> for Patch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Vec::deserialize(deserializer).map(Self)
        } else {
            <()>::deserialize(deserializer).map(|()| Self::default())
        }
    }
}
