//! The registry. A rule is one file and one line here; views list rules of equal severity in this order.

#[cfg(not(target_family = "wasm"))]
pub mod examples;
mod rule;
#[cfg(test)]
mod tester;

pub(crate) use rule::Check;
#[cfg(not(target_family = "wasm"))]
pub use rule::Manual;
pub use rule::Rule;

macro_rules! registry {
    ($($family:ident { $($rule:ident)* })*) => {
        $(mod $family { $(pub mod $rule;)* })*

        pub static ALL: &[&Rule] = &[$($(&$family::$rule::RULE,)*)*];
    };
}

registry! {
    annotations {
        read_only_but_writes
        non_destructive_but_destroys
        read_only_and_destructive
        read_marked_as_write
        send_marked_non_destructive
        idempotent_but_repeats
        misspelt_hint
        misplaced_hint
        non_boolean_hint
        blanket_hints
        missing
        mixed_dispatcher
        hint_only_difference
        open_world_mismatch
        update_marked_non_destructive
    }
    conformance {
        duplicate_key
    }
}

pub fn find(id: &str) -> Option<&'static Rule> {
    ALL.iter().copied().find(|rule| rule.id == id)
}

/// What most rule files need.
mod prelude {
    pub(crate) use super::rule::rule;
    pub(crate) use crate::json::{Operation, Value};
    pub(crate) use crate::model::{Hint, Server, Tool};
    pub(crate) use crate::prelude::*;
    pub(crate) use crate::report::{EffectKind, Severity};
    pub(crate) use crate::sink::{Sink, Site};
    pub(crate) use crate::targets::Construct;
    pub(crate) use crate::text::quote::{self, Quote};
}
