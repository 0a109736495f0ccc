//! The keywords of JSON Schema, drafts 4 to 2020-12, and the few extensions that targets react to.

/// Where a keyword keeps subschemas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Data,
    Schema,
    SchemaList,
    SchemaMap,
    /// `items`: one schema, or in older drafts a list.
    SchemaOrList,
}

macro_rules! keywords {
    ($($holds:ident: $($variant:ident $name:literal)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword { $($($variant,)*)* }

        impl Keyword {
            const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            pub fn parse(name: &str) -> Option<Self> {
                match name { $($($name => Some(Self::$variant),)*)* _ => None }
            }

            pub fn name(self) -> &'static str {
                static NAMES: &[&str] = &[$($($name,)*)*];
                NAMES[self as usize]
            }

            pub(crate) fn holds(self) -> Holds {
                match self { $($(Self::$variant)|* => Holds::$holds,)* }
            }
        }
    };
}

keywords! {
    Data: Type "type" Description "description" Title "title" Default "default" Required "required" Enum "enum"
        Const "const" Format "format" Pattern "pattern" Minimum "minimum" Maximum "maximum"
        ExclusiveMinimum "exclusiveMinimum" ExclusiveMaximum "exclusiveMaximum" MultipleOf "multipleOf"
        MinLength "minLength" MaxLength "maxLength" MinItems "minItems" MaxItems "maxItems" UniqueItems "uniqueItems"
        MinContains "minContains" MaxContains "maxContains" MinProperties "minProperties" MaxProperties "maxProperties"
        DependentRequired "dependentRequired" Examples "examples" Deprecated "deprecated" ReadOnly "readOnly"
        WriteOnly "writeOnly" ContentEncoding "contentEncoding" ContentMediaType "contentMediaType" Dialect "$schema"
        Id "$id" OldId "id" Ref "$ref" Anchor "$anchor" DynamicRef "$dynamicRef" DynamicAnchor "$dynamicAnchor"
        RecursiveRef "$recursiveRef" RecursiveAnchor "$recursiveAnchor" Vocabulary "$vocabulary" Comment "$comment"
        Nullable "nullable" Example "example" Header "x-mcp-header";
    Schema: AdditionalProperties "additionalProperties" AdditionalItems "additionalItems" Contains "contains"
        PropertyNames "propertyNames" Not "not" If "if" Then "then" Else "else" ContentSchema "contentSchema"
        UnevaluatedItems "unevaluatedItems" UnevaluatedProperties "unevaluatedProperties";
    SchemaList: AnyOf "anyOf" OneOf "oneOf" AllOf "allOf" PrefixItems "prefixItems";
    SchemaMap: Properties "properties" PatternProperties "patternProperties" Defs "$defs" Definitions "definitions"
        DependentSchemas "dependentSchemas" Dependencies "dependencies";
    SchemaOrList: Items "items";
}

/// A set of keywords.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keywords(u128);

impl Keywords {
    pub const fn of(keywords: &[Keyword]) -> Self {
        match keywords {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn shared(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn insert(&mut self, keyword: Keyword) {
        self.0 |= 1 << keyword as u32;
    }

    pub fn has(self, keyword: Keyword) -> bool {
        self.0 >> keyword as u32 & 1 == 1
    }

    pub(crate) fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = Keyword> {
        core::iter::from_fn(move || {
            let keyword = *Keyword::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(keyword)
        })
    }
}
