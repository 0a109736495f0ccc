//! The form of a rule.

use crate::model::{Server, Tool};
use crate::sink::Sink;
use crate::targets::Construct;

pub struct Rule {
    /// `family/what-is-wrong`.
    pub id: &'static str,
    pub title: &'static str,
    /// The advice of its findings, unless one has better.
    pub help: &'static str,
    /// The rows of the vendor tables that it consults.
    pub constructs: &'static [Construct],
    #[cfg(not(target_family = "wasm"))]
    pub manual: Manual,
    pub(crate) check: Check,
}

/// A rule's page. The browser loads these as HTML, so they stay out of its download.
#[cfg(not(target_family = "wasm"))]
pub struct Manual {
    /// Lines of Markdown, each with the space that follows `///`.
    pub explanation: &'static [&'static str],
    /// A tool, an array of tools or a result, as a JavaScript literal. `inputSchema` may be left out.
    pub fails: &'static [&'static str],
    pub passes: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub(crate) enum Check {
    Tool(for<'a, 'v> fn(&'a Tool<'v>, &mut Sink<'a, 'v>)),
    Server(for<'a, 'v> fn(&'a Server<'v>, &mut Sink<'a, 'v>)),
    /// Runs once, on all servers.
    Together(for<'a, 'v> fn(&'a [Server<'v>], &mut Sink<'a, 'v>)),
}

/// Declares a file's rule, whose function is named `check`, and tests its cases.
macro_rules! rule {
    (
        $(#[doc = $line:literal])+
        $id:literal, $title:literal, on $scope:ident,
        help: $help:literal,
        $(constructs: [$($construct:ident),+ $(,)?],)?
        fails: [$($fails:expr),* $(,)?],
        passes: [$($passes:expr),+ $(,)?],
    ) => {
        pub static RULE: $crate::rules::Rule = $crate::rules::Rule {
            id: $id,
            title: $title,
            help: $help,
            constructs: &[$($($crate::targets::Construct::$construct),+)?],
            #[cfg(not(target_family = "wasm"))]
            manual: $crate::rules::Manual { explanation: &[$($line),+], fails: &[$($fails),*], passes: &[$($passes),+] },
            check: $crate::rules::Check::$scope(check),
        };

        #[test]
        fn cases() {
            $crate::rules::tester::run(&RULE);
        }
    };
}

pub(crate) use rule;
