//! What receives a list of tools, and what each receiver does with it. The rules themselves are data, in `tables`.

mod construct;
mod ledger;
pub(crate) mod naming;
mod row;
mod table;
pub mod tables;
mod target;
mod verdict;

pub(crate) use construct::Construct;
pub(crate) use ledger::Ledger;
pub(crate) use naming::Prefix;
pub use row::{Outcome, Row, Strength};
#[cfg(test)]
pub(crate) use table::rows_of;
pub(crate) use table::{Impact, Table};
pub use target::{Kind, Target, TargetSet};
pub use verdict::{Verdict, Verdicts};
