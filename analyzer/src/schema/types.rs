use crate::json::{Data, Value};

const NAMES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];

/// A set of JSON Schema's seven types.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Types(u8);

impl Types {
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const INTEGER: Self = Self(4);
    pub const NUMBER: Self = Self(8);
    pub const STRING: Self = Self(16);
    pub const ARRAY: Self = Self(32);
    pub const OBJECT: Self = Self(64);

    pub const ANY: Self = Self(127);

    pub(crate) fn named(name: &str) -> Option<Self> {
        NAMES.iter().position(|known| *known == name).map(|index| Self(1 << index))
    }

    /// What a `type` keyword names. Unknown names are left out.
    pub(crate) fn declared(keyword: &Value) -> Self {
        let names = keyword.as_str().into_iter().chain(keyword.items().iter().filter_map(Value::as_str));
        names.filter_map(Self::named).fold(Self::default(), Self::with)
    }

    /// Every type that accepts `value`.
    pub(crate) fn accepting(value: &Value) -> Self {
        match value.data {
            Data::Null => Self::NULL,
            Data::Bool(_) => Self::BOOLEAN,
            Data::Number(_) if value.is_integer() => Self::INTEGER.with(Self::NUMBER),
            Data::Number(_) => Self::NUMBER,
            Data::String(_) => Self::STRING,
            Data::Array(_) => Self::ARRAY,
            Data::Object(_) => Self::OBJECT,
            Data::Elided => Self::ANY,
        }
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether any of `other` is in the set.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_mixed(self) -> bool {
        self.0.count_ones() > 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().enumerate().filter(move |(index, _)| self.0 >> index & 1 == 1).map(|(_, name)| name)
    }
}
