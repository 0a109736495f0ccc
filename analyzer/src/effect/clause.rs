//! The verbs of a description whose subject is the tool itself.

use super::claims::{claim_of_harmlessness, claim_of_irreversibility, claim_of_replacement};
use super::lexicon::{Act, Form, Role, Verb, Weight};
use super::{Cue, Passage};
use crate::prelude::*;
use crate::text::Quote;
use crate::text::language::Language;
use crate::text::tokens::{Gap, Token};

/// What a tool does is said early. Later text is examples and advice.
const SENTENCES_READ: usize = 12;
const SENTENCES_THAT_MAY_LEAD: usize = 3;
const WORDS_READ: usize = 80;

#[derive(Default)]
pub struct Statement<'v> {
    /// The opening verb, and those joined to it.
    pub main: Vec<Cue<'v>>,
    /// Verbs of later sentences, such as "Overwrites any existing file".
    pub later: Vec<Cue<'v>>,
    /// Those of `later` that are set off with "also" or "permanently".
    pub stressed: Vec<Cue<'v>>,
    /// "read-only", "makes no changes" and the like.
    pub harmless: Option<Quote<'v>>,
    /// "cannot be undone", "to the trash" and the like.
    pub irreversible: Option<Quote<'v>>,
    /// "a full replacement", "will be overwritten" and the like.
    pub replacement: Option<Quote<'v>>,
}

pub fn read<'v>(text: &Passage<'_, 'v>) -> Statement<'v> {
    let mut statement = Statement::default();
    if text.language.is_cjk() {
        statement.main = super::cjk::verbs(text);
        statement.harmless = ["只读", "唯讀", "読み取り専用", "읽기 전용"].iter().find_map(|claim| {
            let at = text.source.source.find(claim)?;
            Some(text.source.part(at..at + claim.len()))
        });
        return statement;
    }
    for (index, sentence) in text.prose.sentences().take(SENTENCES_READ).enumerate() {
        let sentence = &sentence[..sentence.len().min(WORDS_READ)];
        if sentence.iter().any(|token| text.is(token, Role::Claim)) {
            statement.harmless = statement.harmless.or_else(|| claim_of_harmlessness(text, sentence, index == 0));
            statement.replacement = statement.replacement.or_else(|| claim_of_replacement(text, sentence));
            statement.irreversible = statement.irreversible.or_else(|| claim_of_irreversibility(text, sentence));
        }
        if statement.main.is_empty() && index < SENTENCES_THAT_MAY_LEAD {
            statement.main = leading_verbs(text, sentence, index == 0);
        } else if let Some((at, verb)) = own_verb(text, sentence) {
            let cues = joined_verbs(text, sentence, at, verb);
            if sentence[..at].iter().any(|token| text.is_any(token, &["also", "permanently", "irreversibly"])) {
                statement.stressed.extend(cues.iter().cloned());
            }
            statement.later.extend(cues);
        }
    }
    statement
}

/// Where a clause may start: at the sentence's start, or after a short label such as "Notion |".
fn clause_starts(sentence: &[Token]) -> impl DoubleEndedIterator<Item = usize> {
    (0..sentence.len().min(9)).filter(|&at| at == 0 || sentence[at].gap == Gap::Label)
}

fn verb_after_fillers(text: &Passage, sentence: &[Token], start: usize) -> Option<(usize, Verb)> {
    for (at, token) in sentence.iter().enumerate().skip(start).take(12) {
        // "Call this when writing code" gives the occasion, not the effect.
        if text.is_any(token, &["when"]) && sentence.get(at + 1).is_some_and(|next| text.word(next).ends_with("ing")) {
            return None;
        }
        let next = sentence.get(at + 1).filter(|next| next.gap < Gap::Comma);
        let leads_on = next.is_some_and(|next| text.is(next, Role::Filler) || text.verb(next).is_some());
        let is_filler = text.is(token, Role::Filler) || text.word(token).ends_with("ly");
        let after_article = at > start && text.is_any(&sentence[at - 1], &["a", "an", "the"]);
        match text.verb(token) {
            // "Read-only" and "Write-protected" describe.
            Some(_) if next.is_some_and(|next| next.gap == Gap::Joined) && !is_filler => return None,
            Some(verb) if !(after_article || (is_filler && leads_on)) => return Some((at, phrasal(text, verb, next))),
            _ if is_filler => {}
            _ => return None,
        }
    }
    None
}

/// A verb whose next word changes its sense.
fn phrasal(text: &Passage, verb: Verb, next: Option<&Token>) -> Verb {
    let act = match (verb.lemma, next.map_or("", |next| text.word(next))) {
        ("set", "up") | ("spin", "up") => Act::Add,
        ("roll" | "rolls", "back") | ("clean", "up") => Act::Destroy,
        ("make", "changes" | "edits") => Act::Modify,
        ("check", "in" | "out") | ("log" | "sign", "in" | "out") => Act::Modify,
        _ => verb.act,
    };
    Verb { act, ..verb }
}

fn leading_verbs<'v>(text: &Passage<'_, 'v>, sentence: &[Token], is_first: bool) -> Vec<Cue<'v>> {
    let follows_heading =
        text.first_sentence().len() <= 6 || sentence.first().is_some_and(|first| text.is(first, Role::Filler));
    let found = clause_starts(sentence).filter_map(|start| verb_after_fillers(text, sentence, start));
    // A verb that is a label by itself, as in "SEARCH: Delete stale entries", yields to the one after it.
    let is_label = |&(at, _): &(usize, Verb)| sentence[at + 1..].iter().take(2).any(|next| next.gap == Gap::Label);
    let found: Vec<_> = found.filter(|(at, _)| !names_another_tool(text, sentence, *at)).collect();
    let firm = found.iter().find(|entry| entry.1.weight > Weight::Weak || !is_label(entry));
    // Past the first sentence an imperative is likelier to be advice, unless nothing but a heading came before.
    let may_lead =
        |verb: &Verb| is_first || (verb.weight > Weight::Weak && (verb.form == Form::Third || follows_heading));
    let opening = firm.or(found.first()).copied().filter(|(_, verb)| may_lead(verb));
    let after_preamble = || {
        let opens_with_condition =
            text.is_any(sentence.first()?, &["given", "for", "from", "using", "with", "based", "in"]);
        let comma = sentence.iter().position(|token| token.gap == Gap::Comma).filter(|_| opens_with_condition)?;
        verb_after_fillers(text, sentence, comma)
    };
    let is_turkish = text.language == Language::Turkish;
    // German infinitives and Turkish verbs come last.
    let closing = || {
        let verb = text.verb(sentence.last()?).and_then(|_| text.foreign_verb(sentence.last()?))?;
        let last = sentence.len() - 1;
        (text.meaning(&sentence[last]).verb.is_none() && (is_turkish || !text.is_negated(sentence, last)))
            .then_some((last, verb))
    };
    let after_purpose = || {
        let at = sentence
            .windows(2)
            .take(6)
            .position(|pair| text.word(&pair[0]) == "tool" && text.is_any(&pair[1], &["for", "to", "that"]))?;
        verb_after_fillers(text, sentence, at)
    };
    let lead =
        closing().filter(|_| is_turkish).or(opening).or_else(after_preamble).or_else(after_purpose).or_else(closing);
    lead.map(|(at, verb)| joined_verbs(text, sentence, at, verb)).unwrap_or_default()
}

/// "Call list_notes first" and "Use delete_note to remove it" are about other tools.
fn names_another_tool(text: &Passage, sentence: &[Token], at: usize) -> bool {
    text.is_any(&sentence[at], &["call", "run", "invoke", "see"])
        && sentence.get(at + 1).is_some_and(|next| next.is_code)
}

/// In a later sentence an imperative is advice to the caller, so the verb must have the tool as its subject.
fn own_verb(text: &Passage, sentence: &[Token]) -> Option<(usize, Verb)> {
    let after_warning =
        |&start: &usize| start == 0 || text.is_any(&sentence[start - 1], &["warning", "note", "caution", "important"]);
    // "Each edit replaces" has a subject of two words.
    let after_subject = sentence.first().filter(|first| text.is_any(first, &["each", "this"])).map(|_| 2);
    let starts = clause_starts(sentence).filter(after_warning).chain(after_subject);
    let (at, verb) = starts
        .filter_map(|start| verb_after_fillers(text, sentence, start))
        .find(|(at, verb)| verb.form == Form::Third || *at > 0)?;
    let has = |words: &[&str]| sentence[..at].iter().any(|token| text.is_any(token, words));
    let is_own = (verb.form == Form::Third && verb.weight > Weight::Weak) || (has(&["will"]) && !has(&["you", "user"]));
    let denied = sentence.get(at + 1).is_some_and(|next| text.is(next, Role::Negation));
    (is_own && !denied && !has(&["use", "when"])).then_some((at, verb))
}

fn joined_verbs<'v>(text: &Passage<'_, 'v>, sentence: &[Token], lead_at: usize, lead: Verb) -> Vec<Cue<'v>> {
    if sentence.get(lead_at + 1).is_some_and(|next| text.is_any(next, &["no", "nothing", "nicht", "keine"])) {
        return Vec::new();
    }
    let mut cues = vec![text.cue(sentence, lead_at, lead)];
    let (mut last_verb, mut joined, mut subordinate) = (lead_at, false, false);
    for (at, token) in sentence.iter().enumerate().skip(lead_at + 1) {
        let next = sentence.get(at + 1).filter(|next| next.gap <= Gap::Space);
        let in_series = at - last_verb <= 2 + usize::from(lead.form == Form::Third)
            && sentence[last_verb + 1..at].iter().all(|between| text.is(between, Role::Conjunction));
        let glosses = token.gap == Gap::Bracket && at == lead_at + 1;
        subordinate |= token.gap >= Gap::Bracket && !glosses;
        if text.is(token, Role::Conjunction) || (joined && text.word(token).ends_with("ly")) {
            joined = true;
            continue;
        }
        let has_object = next.is_some_and(|next| text.is(next, Role::Determiner));
        let counts = |verb: &Verb| match (verb.form == lead.form, verb.weight) {
            (_, weight) if lead.act == Act::Manage => {
                (weight > Weight::Weak || joined || token.gap >= Gap::Comma) && !text.is_negated(sentence, at)
            }
            (false, _) => false,
            // Anything may end in "and returns the result".
            _ if verb.lemma == "return" && lead.act != Act::Produce => false,
            _ if in_series => joined || glosses || token.gap == Gap::Comma,
            // Agreement shows that "… to Slack and deletes the draft" has left the "to".
            _ if subordinate => {
                lead.form == Form::Third && joined && next.is_some_and(|next| text.is_any(next, &["it", "them"]))
            }
            (_, Weight::Weak) => joined && has_object,
            _ => (joined || token.gap == Gap::Comma) && (has_object || (joined && lead.act != Act::Read)),
        };
        if let Some(verb) = text.verb(token).filter(counts).filter(|_| next.is_none_or(|next| next.gap != Gap::Joined))
        {
            cues.push(text.cue(sentence, at, verb));
            last_verb = at;
        }
        subordinate |= text.is(token, Role::Subordinator);
        joined = false;
    }
    cues
}
