//! Writes what `serde_json` would, in half the time: a report is larger than the list that it is about.

use core::fmt::{self, Write};

use serde::Serialize;
use serde::ser::{self, Impossible};

use crate::prelude::*;
use crate::text::swar::unescaped_length;

const CHUNK: usize = 1 << 16;

/// Hands `value` to `out` as compact JSON, a piece at a time.
///
/// # Errors
///
/// If `out` fails, or `value` has a form that no report has, such as bytes or an enum with fields.
pub fn write(value: &impl Serialize, out: &mut dyn Write) -> fmt::Result {
    let mut writer = Writer { pending: String::with_capacity(2 * CHUNK), out };
    value.serialize(&mut writer)?;
    writer.out.write_str(&writer.pending)
}

struct Writer<'o> {
    pending: String,
    out: &'o mut dyn Write,
}

impl Writer<'_> {
    #[inline(always)]
    fn push(&mut self, text: &str) -> fmt::Result {
        self.pending.push_str(text);
        Ok(())
    }

    /// Every entry ends in a comma, and the last one's makes way for the bracket.
    #[inline(always)]
    fn entry(&mut self, value: &(impl Serialize + ?Sized), end: &str) -> fmt::Result {
        value.serialize(&mut *self)?;
        self.push(end)
    }

    #[inline]
    fn close(&mut self, bracket: &str) -> fmt::Result {
        if self.pending.ends_with(',') {
            self.pending.pop();
        }
        if self.pending.len() > CHUNK {
            self.out.write_str(&self.pending)?;
            self.pending.clear();
        }
        self.push(bracket)
    }

    /// A field's or variant's name, which never needs escapes.
    #[inline(always)]
    fn name(&mut self, name: &str, end: &str) -> fmt::Result {
        self.push("\"").and(self.push(name)).and(self.push(end))
    }
}

macro_rules! integers {
    ($($method:ident($type:ty))*) => {
        $(fn $method(self, value: $type) -> fmt::Result { self.push(itoa::Buffer::new().format(value)) })*
    };
}

macro_rules! unsupported {
    ($($method:ident$(<$generic:ident>)?($($type:ty),*) -> $result:ty;)*) => {
        $(fn $method$(<$generic: Serialize + ?Sized>)?(self, $(_: $type),*) -> Result<$result, fmt::Error> { Err(fmt::Error) })*
    };
}

type Never = Impossible<(), fmt::Error>;

impl ser::Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    integers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    unsupported! {
        serialize_f32(f32) -> ();
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_struct(&'static str) -> ();
        serialize_newtype_variant<T>(&'static str, u32, &'static str, &T) -> ();
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(&'static str, usize) -> Never;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Never;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Never;
    }

    fn serialize_bool(self, flag: bool) -> fmt::Result {
        self.push(if flag { "true" } else { "false" })
    }

    fn serialize_f64(self, number: f64) -> fmt::Result {
        self.push(&serde_json::to_string(&number).or(Err(fmt::Error))?)
    }

    fn serialize_str(self, text: &str) -> fmt::Result {
        if unescaped_length(text.as_bytes()) == text.len() {
            return self.name(text, "\"");
        }
        self.push(&serde_json::to_string(text).or(Err(fmt::Error))?)
    }

    fn serialize_none(self) -> fmt::Result {
        self.push("null")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> fmt::Result {
        self.push("null")
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> fmt::Result {
        self.name(variant, "\"")
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        self.push("[").and(Ok(self))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        self.push("{").and(Ok(self))
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, fmt::Error> {
        self.push("{").and(Ok(self))
    }
}

impl ser::SerializeSeq for &mut Writer<'_> {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        self.entry(value, ",")
    }

    fn end(self) -> fmt::Result {
        self.close("]")
    }
}

impl ser::SerializeMap for &mut Writer<'_> {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> fmt::Result {
        self.entry(key, ":")
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        self.entry(value, ",")
    }

    fn end(self) -> fmt::Result {
        self.close("}")
    }
}

impl ser::SerializeStruct for &mut Writer<'_> {
    type Ok = ();
    type Error = fmt::Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> fmt::Result {
        self.name(key, "\":").and(self.entry(value, ","))
    }

    fn end(self) -> fmt::Result {
        self.close("}")
    }
}
