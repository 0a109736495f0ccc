use core::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Target;
use crate::prelude::*;

/// What becomes of a list or tool on a target, mildest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    #[default]
    Ok,
    /// Something is cut or rewritten.
    Changed,
    /// The paste lacks the part that decides.
    Unknown,
    /// A refusal on weak evidence.
    AtRisk,
    ToolsDropped,
    Rejected,
}

impl Verdict {
    pub fn as_str(self) -> &'static str {
        ["ok", "changed", "unknown", "at-risk", "tools-dropped", "rejected"][self as usize]
    }
}

/// Verdicts by target.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Verdicts(
    #[cfg_attr(feature = "schema", schemars(with = "alloc::collections::BTreeMap<String, Verdict>"))]
    pub(super)  Vec<(Target, Verdict)>,
);

impl Verdicts {
    pub fn get(&self, target: Target) -> Verdict {
        self.0.iter().find(|entry| entry.0 == target).map_or(Verdict::Ok, |entry| entry.1)
    }
}

impl Serialize for Verdicts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl<'de> Deserialize<'de> for Verdicts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;

        impl<'de> Visitor<'de> for Entries {
            type Value = Verdicts;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("verdicts by target")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Verdicts, A::Error> {
                core::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Verdicts)
            }
        }

        deserializer.deserialize_map(Entries)
    }
}
