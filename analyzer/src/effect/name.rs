//! The verbs of a name, in any case style and word order.

use super::lexicon::{Act, Form, Role, Verb, Weight};
use super::{Cue, Passage};
use crate::prelude::*;

#[derive(Default)]
pub struct Name<'v> {
    /// The verb that the name most likely turns on, and those joined to it by "and" or "or".
    pub main: Vec<Cue<'v>>,
    /// Every word that could be its verb.
    pub candidates: Vec<Cue<'v>>,
    /// It ends like `deploy_status`.
    pub ends_in_readout: bool,
    pub is_dry_run: bool,
}

pub fn read<'v>(name: &Passage<'_, 'v>) -> Name<'v> {
    if name.prose.language.is_cjk() {
        let main = super::cjk::verbs(&Passage { language: name.prose.language, ..name.clone() });
        return Name { candidates: main.clone(), main, ..Name::default() };
    }
    let tokens = &name.prose.tokens[..name.prose.tokens.len().min(32)];
    let cue = |&(_, verb): &(usize, Verb)| Cue { verb, words: name.source.clone() };
    let verb_at = |at: usize| {
        // A name may be in another language than its description.
        let infinitive = name.meaning(&tokens[at]).foreign_verb.filter(|verb| verb.lemma == name.word(&tokens[at]));
        let verb = name.verb(&tokens[at]).or(infinitive.filter(|_| !name.is(&tokens[at], Role::Plain)))?;
        let is_inflected_opening = at == 0 && verb.form == Form::Third && verb.weight == Weight::Sure;
        let is_setup = verb.lemma == "set" && tokens.get(at + 1).is_some_and(|next| name.word(next) == "up");
        let verb = if is_setup { Verb { act: Act::Add, ..verb } } else { verb };
        (verb.form == Form::Base || is_inflected_opening).then_some((at, verb))
    };
    let mut verbs: Vec<_> = (0..tokens.len()).filter_map(verb_at).collect();
    if verbs.is_empty() {
        let glued = tokens.iter().find_map(|token| name.words.lexicon.glued_verb(name.word(token)));
        verbs.extend(glued.map(|verb| (0, Verb { weight: Weight::Plain, ..verb })));
    }
    let mut main = Vec::new();
    if let Some(&(first, verb)) = choose(&verbs, tokens.len()) {
        let is_joined = |(at, _): &&(usize, Verb)| {
            let next_to_conjunction = |at: usize| tokens.get(at).is_some_and(|token| name.is(token, Role::Conjunction));
            (*at > first && next_to_conjunction(at - 1)) || (at + 2 == first && next_to_conjunction(at + 1))
        };
        main.push(cue(&(first, verb)));
        main.extend(
            verbs
                .iter()
                .filter(is_joined)
                .filter(|(_, other)| other.weight > Weight::Weak || !verb.act.writes())
                .map(cue),
        );
    }
    Name {
        main,
        candidates: verbs.iter().map(cue).collect(),
        ends_in_readout: tokens.last().is_some_and(|last| name.is(last, Role::Readout)),
        is_dry_run: name.phrase(tokens, &["dry", "run"]).or(name.phrase(tokens, &["dryrun"])).is_some(),
    }
}

fn choose(verbs: &[(usize, Verb)], length: usize) -> Option<&(usize, Verb)> {
    // "set" and "list" are also nouns: `rule_set_delete`, `task_list_create`.
    let is_noun = |(at, verb): &&(usize, Verb)| {
        let closes =
            |(last, other): &(usize, Verb)| *last == at + 1 && last + 1 == length && other.weight == Weight::Sure;
        *at > 0 && ["set", "list", "view", "search", "query"].contains(&verb.lemma) && verbs.last().is_some_and(closes)
    };
    let firm = || verbs.iter().filter(|entry| entry.1.weight > Weight::Weak && !is_noun(entry));
    let opening = verbs.first().filter(|(at, verb)| *at == 0 && verb.act.writes());
    // In `mark_all_read` and `post_search_result`, only a closing verb or a longer look can tell.
    let marks = verbs.iter().find(|(_, verb)| verb.lemma == "mark");
    marks
        .filter(|(at, _)| firm().next().is_none_or(|(first, _)| at < first))
        .or_else(|| firm().next())
        .or(opening)
        .or_else(|| verbs.iter().find(|(at, _)| at + 1 == length).filter(|(_, verb)| verb.act.writes()))
        .or(verbs.first())
}
