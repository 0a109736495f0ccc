//! Compares two schemas. An input breaks callers by accepting less, and an output by promising less.

use super::Log;
use crate::json::{Layout, Value};
use crate::prelude::*;
use crate::schema::Keyword::{self, *};
use crate::schema::Shape;
use crate::schema::{Keywords, Node, Schema, Types};
use crate::text::quote;

const BOUNDS: [(Keyword, Option<Keyword>, f64); 8] = [
    (Minimum, Some(ExclusiveMinimum), 1.0),
    (Maximum, Some(ExclusiveMaximum), -1.0),
    (MinLength, None, 1.0),
    (MaxLength, None, -1.0),
    (MinItems, None, 1.0),
    (MaxItems, None, -1.0),
    (MinProperties, None, 1.0),
    (MaxProperties, None, -1.0),
];
/// Constraints whose versions cannot be ordered, so that any change may refuse what was accepted.
const OPAQUE: [Keyword; 13] = [
    Pattern,
    Format,
    MultipleOf,
    UniqueItems,
    Not,
    If,
    Then,
    Else,
    Contains,
    PropertyNames,
    PatternProperties,
    DependentRequired,
    DependentSchemas,
];

pub type Pair<'s, 'v> = (&'s Node<'v>, &'s Node<'v>);

pub fn compare<'v>(old: &Schema<'v>, new: &Schema<'v>, log: &mut Log) {
    let mut comparison = Comparison {
        old,
        new,
        log,
        waiting: Vec::from_iter(old.root().zip(new.root())),
        expanded: HashSet::new(),
        paired_with_branch: HashSet::new(),
    };
    // References can pair each definition with every other.
    let (mut seen, most) = (HashSet::new(), 8 * (old.nodes.len() + new.nodes.len()));
    while let Some(pair) = comparison.waiting.pop() {
        let behind = |schema: &Schema<'v>, node: &Node<'v>| {
            schema.target(node).filter(|_| node.value.members().len() == 1).map_or(node.index, |target| target.index)
        };
        if seen.len() > most {
            return comparison.note(
                true,
                "too-tangled",
                pair.1,
                "The schemas differ too much to be compared in full.".into(),
            );
        } else if seen.insert((behind(old, pair.0), behind(new, pair.1))) {
            comparison.nodes(pair);
        }
    }
}

pub struct Comparison<'s, 'v, 'l, 'c> {
    pub old: &'s Schema<'v>,
    pub new: &'s Schema<'v>,
    log: &'l mut Log<'c>,
    pub waiting: Vec<Pair<'s, 'v>>,
    /// The pairs of definitions that a `$ref` has led to, so that a change in one is told once.
    expanded: HashSet<(u32, u32)>,
    /// The pairs of a whole subschema and one branch of the union that it became, or came from.
    pub paired_with_branch: HashSet<(u32, u32)>,
}

impl<'s, 'v> Comparison<'s, 'v, '_, '_> {
    fn is_input(&self) -> bool {
        self.new.is_input()
    }

    fn note(&mut self, breaking: bool, kind: &'static str, node: &Node<'v>, message: String) {
        self.log.add(breaking, kind, self.new.pointer(node).unwrap_or_default(), message);
    }

    /// `what` completes a sentence about the node.
    pub fn change(&mut self, narrows: bool, widens: bool, kind: &'static str, node: &Node<'v>, what: &str) {
        let subject = if self.is_input() || node.is_root() {
            self.new.label(node)
        } else {
            format!("The output's {}", self.new.label(node))
        };
        self.note(if self.is_input() { narrows } else { widens }, kind, node, format!("{subject} {what}."));
    }

    fn nodes(&mut self, (old_node, node): Pair<'s, 'v>) {
        let (old, new) = (Shape::of(self.old, old_node), Shape::of(self.new, node));
        let (old_branches, new_branches) = (old.branches(), new.branches());
        let is_only_union = |shape: &Shape, branches: &[&Node]| !branches.is_empty() && shape.get(Type).is_none();
        let was_union = is_only_union(&old, &old_branches);
        if was_union != is_only_union(&new, &new_branches) {
            return self.union_and_plain((old_node, node), was_union);
        } else if old_branches.is_empty() != new_branches.is_empty() {
            self.change(
                old_branches.is_empty(),
                new_branches.is_empty(),
                "constraint-changed",
                node,
                "gained or lost a choice between branches",
            );
        } else {
            self.unions(old_branches, new_branches, node);
        }
        // Arguments are an object whatever the root says, so stating that refuses nothing.
        if !(node.is_root() && self.is_input() && new.types() == Types::OBJECT && old.types().has(Types::OBJECT)) {
            self.types(old.types(), new.types(), node);
        }
        let only_annotates = |node: &Node| {
            node.keywords.without(const { Keywords::of(&[Ref, Description, Title, Default]) }) == Keywords::default()
        };
        let targets = self
            .old
            .target(old_node)
            .zip(self.new.target(node))
            .filter(|_| only_annotates(old_node) && only_annotates(node));
        if targets.is_some_and(|(old, new)| !self.expanded.insert((old.index, new.index))) {
            return self.annotations(&old, &new, node);
        }
        if self.paired_with_branch.contains(&(old_node.index, node.index)) {
            self.keywords(&old.into_branch(Types::ANY), &new.into_branch(Types::ANY), node);
        } else {
            self.keywords(&old, &new, node);
        }
    }

    pub fn keywords(&mut self, old: &Shape<'s, 'v>, new: &Shape<'s, 'v>, node: &Node<'v>) {
        self.constraints(old, new, node);
        self.annotations(old, new, node);
        self.values(old, new, node);
        self.properties(old, new, node);
        for keyword in [Items, PrefixItems, AdditionalProperties] {
            let restricts = |child: &&Node| child.value.as_bool() != Some(true) && child.value.size() > 2;
            let (before, after): (Vec<_>, Vec<_>) =
                (old.under(keyword).filter(restricts).collect(), new.under(keyword).filter(restricts).collect());
            if before.len() != after.len() {
                let narrows = after.len() > before.len();
                let what = format!(
                    "{} `{}`",
                    if narrows { "is now limited by" } else { "is no longer limited by" },
                    keyword.name()
                );
                self.change(narrows, !narrows && keyword != AdditionalProperties, "constraint-changed", node, &what);
            }
            self.waiting.extend(before.into_iter().zip(after));
        }
    }

    pub fn types(&mut self, was: Types, is: Types, node: &Node<'v>) {
        if was != is {
            let name = |types: Types| {
                if types == Types::ANY {
                    "any".into()
                } else {
                    types
                        .without(if types.has(Types::NUMBER) { Types::INTEGER } else { Types::default() })
                        .names()
                        .collect::<Vec<_>>()
                        .join(" or ")
                }
            };
            self.change(
                !was.without(is).is_empty(),
                !is.without(was).is_empty(),
                "type-changed",
                node,
                &format!("changed type from {} to {}", name(was), name(is)),
            );
        }
    }

    fn constraints(&mut self, old: &Shape, new: &Shape, node: &Node<'v>) {
        for (inclusive, exclusive, sign) in BOUNDS {
            let (before, after) = (old.bound(inclusive, exclusive, sign), new.bound(inclusive, exclusive, sign));
            if before != after {
                let shown =
                    |shape: &Shape| spelt(exclusive.and_then(|keyword| shape.get(keyword)).or(shape.get(inclusive)));
                let (kind, word) =
                    if after > before { ("bound-tightened", "tighter") } else { ("bound-loosened", "looser") };
                self.change(
                    after > before,
                    after < before,
                    kind,
                    node,
                    &format!("has a {word} `{}`: {}, was {}", inclusive.name(), shown(new), shown(old)),
                );
            }
        }
        self.differences(&OPAQUE, old, new, node);
    }

    pub fn annotations(&mut self, old: &Shape, new: &Shape, node: &Node<'v>) {
        self.differences(&[Default, Description], old, new, node);
    }

    fn differences(&mut self, keywords: &[Keyword], old: &Shape, new: &Shape, node: &Node<'v>) {
        for &keyword in keywords {
            let stated = |shape: &Shape<'_, '_>| {
                shape
                    .get(keyword)
                    .filter(|value| keyword != UniqueItems || value.as_bool() == Some(true))
                    .map(|value| value.print(Layout::Canonical))
            };
            let (before, after) = (stated(old), stated(new));
            let what = || match (old.get(keyword), new.get(keyword)) {
                (was, None) => format!("no longer has `{}`: {}", keyword.name(), spelt(was)),
                (None, is) => format!("now has `{}`: {}", keyword.name(), spelt(is)),
                (was, is) => format!("has a different `{}`: {}, was {}", keyword.name(), spelt(is), spelt(was)),
            };
            match keyword {
                _ if before == after => {}
                Description => self.change(false, false, "description-changed", node, "has a reworded description"),
                Default => self.change(before.is_some() && after.is_some(), false, "default-changed", node, &what()),
                _ => self.change(after.is_some(), before.is_some(), "constraint-changed", node, &what()),
            }
        }
    }

    fn values(&mut self, old: &Shape, new: &Shape, node: &Node<'v>) {
        let lacking = |ours: &[Value], theirs: &[Value]| {
            let known: HashSet<_> = theirs.iter().map(|value| value.print(Layout::Canonical)).collect();
            quote::series(
                ours.iter()
                    .filter(|value| !known.contains(&value.print(Layout::Canonical)))
                    .map(|value| spelt(Some(value))),
                6,
            )
        };
        match (old.values(), new.values()) {
            (None, None) => {}
            (None, Some(values)) => {
                self.change(true, false, "enum-tightened", node, &format!("is now limited to {}", lacking(values, &[])))
            }
            (Some(_), None) => {
                self.change(false, true, "enum-loosened", node, "is no longer limited to a set of values")
            }
            (Some(before), Some(after)) => {
                for (values, narrows, kind, verb) in [
                    (lacking(before, after), true, "enum-tightened", "lost"),
                    (lacking(after, before), false, "enum-loosened", "gained"),
                ] {
                    if !values.is_empty() {
                        self.change(narrows, !narrows, kind, node, &format!("{verb} {values}"));
                    }
                }
            }
        }
    }

    fn properties(&mut self, old: &Shape<'s, 'v>, new: &Shape<'s, 'v>, parent: &Node<'v>) {
        let [was_required, is_required] = [old, new].map(|shape| shape.required().collect::<HashSet<_>>());
        let [before, after] = [old, new].map(|shape| {
            shape.under(Properties).filter_map(|child| Some((child.name()?, child))).collect::<HashMap<_, _>>()
        });
        for (name, child) in old
            .under(Properties)
            .filter_map(|child| Some((child.name()?, child)))
            .filter(|(name, _)| !after.contains_key(name))
        {
            let what = if self.is_input() { "The parameter" } else { "The output's" };
            self.log.add(
                true,
                "property-removed",
                self.old.pointer(child).unwrap_or_default(),
                format!("{what} {} was removed.", quote::code(name)),
            );
        }
        for (name, child) in new.under(Properties).filter_map(|child| Some((child.name()?, child))) {
            match (before.get(name), was_required.contains(name), is_required.contains(name)) {
                (None, _, true) if self.is_input() => {
                    self.change(true, false, "newly-required", child, "is new and required")
                }
                (None, ..) => self.change(false, false, "property-added", child, "is new"),
                (_, false, true) => self.change(true, false, "newly-required", child, "is now required"),
                (_, true, false) => self.change(false, true, "no-longer-required", child, "is no longer required"),
                _ => {}
            }
            self.waiting.extend(before.get(name).map(|old_child| (*old_child, child)));
        }
        for name in new.required().filter(|name| !after.contains_key(name) && !was_required.contains(name)) {
            self.change(true, false, "newly-required", parent, &format!("now requires {}", quote::code(name)));
        }
    }
}

fn spelt(value: Option<&Value>) -> String {
    value.map_or("none".into(), |value| quote::code(&value.print(Layout::Compact)))
}
