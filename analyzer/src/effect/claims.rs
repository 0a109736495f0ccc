//! What a description says outright about harm, beside its verbs.

use super::Passage;
use crate::text::Quote;
use crate::text::tokens::Token;

pub fn claim_of_harmlessness<'v>(text: &Passage<'_, 'v>, sentence: &[Token], is_first: bool) -> Option<Quote<'v>> {
    const CHANGES: [&str; 8] =
        ["modify", "modifying", "change", "changing", "changes", "mutate", "mutating", "applying"];
    let is_hedged = || {
        sentence
            .iter()
            .any(|token| text.is_any(token, &["default", "unless", "if", "when", "true", "set", "prefer", "use"]))
    };
    sentence.iter().enumerate().find_map(|(at, token)| {
        let next = sentence.get(at + 1);
        let end = match (text.word(token), next.map_or("", |next| text.word(next))) {
            ("read", "only") | ("only", "reads") if !text.is_negated(sentence, at) => at + 1,
            ("readonly", _) => at,
            ("dry", "run") if at < 3 && is_first => at + 1,
            ("no" | "without", "side") => (at + 2).min(sentence.len() - 1),
            ("not" | "never" | "without" | "doesn't" | "no", word) if CHANGES.contains(&word) => at + 1,
            _ => return None,
        };
        ((is_first && at < 6) || !is_hedged()).then(|| text.quote(token, &sentence[end]))
    })
}

pub fn claim_of_replacement<'v>(text: &Passage<'_, 'v>, sentence: &[Token]) -> Option<Quote<'v>> {
    (1..sentence.len()).find_map(|at| {
        let before = match text.word(&sentence[at]) {
            "replacement" => &["full", "complete", "total"][..],
            "overwritten" | "replaced" | "lost" | "discarded" => &["be", "is", "are", "gets"],
            _ => return None,
        };
        (text.is_any(&sentence[at - 1], before) && !text.is_negated(sentence, at))
            .then(|| text.quote(&sentence[at - 1], &sentence[at]))
    })
}

pub fn claim_of_irreversibility<'v>(text: &Passage<'_, 'v>, sentence: &[Token]) -> Option<Quote<'v>> {
    sentence.iter().enumerate().find_map(|(at, token)| match text.word(token) {
        "irreversible" | "irreversibly" | "destructive" if !text.is_negated(sentence, at) => {
            Some(text.quote(token, token))
        }
        "trash" | "bin"
            if at >= 2
                && sentence[at - 2..at].iter().any(|before| text.is_any(before, &["to", "recycle", "recycling"])) =>
        {
            Some(text.quote(&sentence[at - 2], token))
        }
        "undone" | "reversed" if at >= 2 && text.is_negated(sentence, at) => Some(text.quote(&sentence[at - 2], token)),
        _ => None,
    })
}
