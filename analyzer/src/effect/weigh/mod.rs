//! Weighs what name, description and parameters say against one another.

mod open_verbs;

use super::clause::{self, Statement};
use super::lexicon::{Act, Role, Verb, Weight};
use super::name::{self, Name};
use super::parameters::{self, Parameters};
use super::{Cue, Inference, Passage};
use crate::model::Wording;
use crate::prelude::*;
use crate::report::{Confidence, EffectKind};
use crate::schema::Schema;
use crate::text::Quote;
use crate::text::words::Words;

pub fn infer<'v>(wording: &Wording<'v>, input: &Schema<'v>, words: &Words) -> Inference<'v> {
    let parameters = parameters::read(input, words);
    let (name_text, mut text) = (wording.name(words), wording.description(words));
    let mut said = clause::read(&text);
    if said.main.is_empty() {
        said.main = clause::read(&wording.title(words)).main;
        if text.prose.tokens.is_empty() {
            text = wording.title(words);
        }
    }
    let case = Case { name: name::read(&name_text), name_text, text, said, parameters };
    let mut inference = case.decide();
    inference.evidence.dedup_by_key(|quote| (quote.extent, quote.range.start));
    inference
}

struct Case<'p, 'v> {
    name: Name<'v>,
    name_text: Passage<'p, 'v>,
    said: Statement<'v>,
    text: Passage<'p, 'v>,
    parameters: Parameters<'v>,
}

fn gravest<'c, 'v>(cues: &'c [Cue<'v>]) -> Option<&'c Cue<'v>> {
    cues.iter().rev().max_by_key(|cue| cue.verb.act)
}

fn kind_of(act: Act) -> EffectKind {
    match act {
        Act::Read => EffectKind::Read,
        Act::Add | Act::Send | Act::Pay => EffectKind::Add,
        Act::Modify => EffectKind::Modify,
        Act::Overwrite | Act::Destroy => EffectKind::Destroy,
        Act::Produce | Act::Run | Act::Manage => EffectKind::Unknown,
    }
}

impl<'v> Inference<'v> {
    fn from_cue(cue: &Cue<'v>, confidence: Confidence) -> Self {
        let (kind, evidence) = (kind_of(cue.verb.act), vec![cue.words.clone()]);
        Self { kind, confidence, evidence, verb: Some(cue.verb), mixed_actions: None }
    }

    fn because(mut self, quote: &Quote<'v>) -> Self {
        self.evidence.push(quote.clone());
        self
    }

    /// Changes the verdict, on weaker ground than the tool's own verb.
    fn turned(self, kind: EffectKind, quote: &Quote<'v>) -> Self {
        Self { kind, confidence: Confidence::Medium, ..self }.because(quote)
    }

    fn act(&self) -> Option<Act> {
        self.verb.map(|verb| verb.act)
    }
}

impl<'v> Case<'_, 'v> {
    fn decide(&self) -> Inference<'v> {
        let first = self.by_verbs();
        if self.name.is_dry_run
            && first.verb.is_none_or(|verb| !["set", "toggle", "enable", "disable"].contains(&verb.lemma))
        {
            return Inference::default().turned(EffectKind::Read, &self.name_text.source);
        }
        if let Some(operand) = self.pure_computation(&first) {
            return Inference::default().turned(EffectKind::Read, &operand);
        }
        let settled = match first.act() {
            Some(Act::Read) => self.check_read(first),
            Some(Act::Produce) => self.settle_produce(first),
            Some(Act::Run) => self.settle_run(first),
            Some(Act::Manage) => self.settle_manage(first),
            Some(_) => self.check_write(first),
            None => self.without_verb(),
        };
        self.with_actions(settled)
    }

    fn by_verbs(&self) -> Inference<'v> {
        let (named, said) = match (gravest(&self.name.main), gravest(&self.said.main)) {
            (Some(named), Some(said)) => (named, said),
            (Some(named), None) => return self.by_name_alone(named),
            (None, Some(said)) => return Inference::from_cue(said, Confidence::Medium),
            (None, None) => return Inference::default(),
        };
        let (by_name, by_text) = (named.verb.act, said.verb.act);
        let both = |cue, confidence| Inference {
            evidence: vec![named.words.clone(), said.words.clone()],
            ..Inference::from_cue(cue, confidence)
        };
        let is_firm = named.verb.weight > Weight::Weak;
        let name_backs_text = self.name.candidates.iter().any(|cue| cue.verb.lemma == said.verb.lemma);
        match (by_name, by_text) {
            // "Set or remove the label" is one update.
            (Act::Modify, Act::Destroy)
                if named.verb.weight == Weight::Sure
                    && said.verb.lemma != "delete"
                    && self.said.main[0].verb.act == Act::Modify =>
            {
                Inference::from_cue(named, Confidence::High)
            }
            _ if kind_of(by_name) == kind_of(by_text) && kind_of(by_name) != EffectKind::Unknown => {
                both(if by_text > by_name { said } else { named }, Confidence::High)
            }
            (_, Act::Read) if by_name.writes() => self.write_name_read_text(named, said, name_backs_text),
            (Act::Read, _) if by_text.writes() => self.read_name_write_text(named, said, name_backs_text),
            _ if by_name.writes() && by_text.writes() => {
                // "Remove a pin" unpins, and "Removes the old label and sets the new one" updates.
                let is_undoing = named.verb.lemma.starts_with("un") && by_name == Act::Modify;
                let text_wins = (by_text > by_name && !is_undoing) || (!is_firm && said.verb.weight > Weight::Weak);
                let inference = both(if text_wins { said } else { named }, Confidence::High);
                let is_in_doubt = !is_firm
                    || (inference.kind == EffectKind::Destroy && !text_wins && named.verb.weight != Weight::Sure);
                if is_in_doubt { Inference { confidence: Confidence::Medium, ..inference } } else { inference }
            }
            (Act::Read, Act::Run) if self.parameters.program.is_some() && !self.is_sure_read(named.verb) => {
                both(said, Confidence::Medium)
            }
            (Act::Read, _) if is_firm => Inference::from_cue(named, Confidence::Medium),
            (Act::Run, Act::Read) if self.parameters.program.is_some() => both(named, Confidence::Medium),
            (_, Act::Run | Act::Produce | Act::Manage)
                if by_name.writes() && (is_firm || !self.name.ends_in_readout) =>
            {
                Inference::from_cue(named, Confidence::Medium)
            }
            (Act::Manage, Act::Read | Act::Run | Act::Produce) | (Act::Produce, Act::Run) => {
                Inference::from_cue(named, Confidence::Medium)
            }
            _ => Inference::from_cue(said, Confidence::Medium),
        }
    }

    fn is_sure_read(&self, verb: Verb) -> bool {
        verb.lemma != "query" && verb.weight > Weight::Weak
    }

    fn by_name_alone(&self, named: &Cue<'v>) -> Inference<'v> {
        match named.verb.weight {
            Weight::Weak if self.name.ends_in_readout => Inference::default(),
            Weight::Weak if named.verb.act.writes() && !self.opens_name(named.verb) => {
                Inference::from_cue(named, Confidence::Low)
            }
            Weight::Sure if self.opens_name(named.verb) => Inference::from_cue(named, Confidence::High),
            _ => Inference::from_cue(named, Confidence::Medium),
        }
    }

    fn opens_name(&self, verb: Verb) -> bool {
        self.name_text.prose.tokens.iter().take(2).any(|token| self.name_text.word(token) == verb.lemma)
    }

    fn write_name_read_text(&self, named: &Cue<'v>, said: &Cue<'v>, name_backs_text: bool) -> Inference<'v> {
        let repeated_later = self.said.later.iter().find(|cue| kind_of(cue.verb.act) == kind_of(named.verb.act));
        // "Returns true if it worked" and "Select an option" say nothing against a name.
        let says_little = ["return", "provide", "select", "give", "ask", "tell", "simulate", "load", "check", "pull"]
            .contains(&said.verb.lemma);
        let reports_success =
            ["true", "success", "whether", "confirm"].iter().any(|word| said.words.text().contains(word));
        let name_stands = match named.verb.weight {
            Weight::Weak => false,
            Weight::Plain => reports_success || (says_little && said.verb.lemma != "return"),
            Weight::Sure => reports_success || !(self.name.ends_in_readout || name_backs_text),
        };
        match repeated_later {
            Some(later) if named.verb.weight > Weight::Weak => {
                Inference::from_cue(named, Confidence::Medium).because(&later.words)
            }
            _ if !name_stands => Inference::from_cue(said, Confidence::Medium),
            _ if says_little || said.verb.weight < Weight::Sure => Inference::from_cue(named, Confidence::Medium),
            _ => Inference::from_cue(named, Confidence::Low),
        }
    }

    fn read_name_write_text(&self, named: &Cue<'v>, said: &Cue<'v>, name_backs_text: bool) -> Inference<'v> {
        let is_getter = named.verb.weight == Weight::Sure && named.verb.lemma != "search";
        let is_afterthought = self.said.main.first().is_some_and(|lead| lead.verb.act == Act::Read);
        // A getter that "sends a request", "opens a view" or "creates a summary" still only reads.
        let is_figurative = said.verb.weight == Weight::Weak
            || (said.verb.act <= Act::Send && is_getter)
            || ["request", "query"].iter().any(|word| said.words.text().contains(word));
        let text_wins =
            name_backs_text || is_afterthought || !is_figurative || !(is_getter || self.opens_name(named.verb));
        let text_wins = text_wins
            || named.verb.weight == Weight::Weak
            || (said.verb.form == super::lexicon::Form::Third && !is_getter);
        Inference::from_cue(if text_wins { said } else { named }, Confidence::Medium)
    }

    /// `add_numbers` and `remove_whitespace` change nothing but their answer.
    fn pure_computation(&self, first: &Inference) -> Option<Quote<'v>> {
        if first.kind == EffectKind::Read || self.parameters.has_handle {
            return None;
        }
        let operand = |text: &Passage<'_, 'v>| {
            let sentence = text.first_sentence();
            let at = sentence.iter().take(7).position(|token| text.is(token, Role::Operand))?;
            let is_stored = sentence
                .iter()
                .any(|token| text.is(token, Role::Storage) || text.is_any(token, &["phone", "sheet", "table"]));
            (!is_stored).then(|| text.quote(&sentence[0], &sentence[at]))
        };
        let is_sum = self.parameters.all_numeric
            && first.verb.is_some_and(|verb| verb.lemma == "add")
            && self.name_text.prose.tokens.len() == 1;
        operand(&self.text)
            .or_else(|| operand(&self.name_text))
            .or_else(|| is_sum.then(|| self.name_text.source.clone()))
    }

    fn check_read(&self, read: Inference<'v>) -> Inference<'v> {
        if let Some(cue) = gravest(&self.said.stressed).filter(|cue| cue.verb.act.writes()) {
            return Inference::from_cue(cue, Confidence::Medium);
        }
        let only_queries = read.verb.is_some_and(|verb| verb.lemma == "query")
            && self.name.main.iter().all(|cue| !self.is_sure_read(cue.verb));
        match &self.parameters.program {
            Some(program) if only_queries && self.read_only_claim().is_none() => {
                Inference { confidence: Confidence::Low, ..read.turned(EffectKind::Arbitrary, program) }
            }
            _ => read,
        }
    }

    fn read_only_claim(&self) -> Option<Quote<'v>> {
        let sentence = self.text.first_sentence();
        let names_writes =
            sentence.iter().any(|token| self.text.is_any(token, &["insert", "update", "delete", "write", "dml"]));
        let select =
            self.text.phrase(sentence, &["select"]).filter(|(at, _)| *at > 0 && !names_writes).map(|(_, quote)| quote);
        let named = self.name.candidates.iter().find(|cue| cue.verb.lemma == "read").map(|cue| cue.words.clone());
        self.said.harmless.clone().or(select).or(named)
    }

    fn check_write(&self, write: Inference<'v>) -> Inference<'v> {
        let Some(verb) = write.verb else { return write };
        if let Some(claim) = &self.said.harmless
            && (write.confidence < Confidence::High || verb.weight == Weight::Weak)
            && verb.weight < Weight::Sure
            && verb.act != Act::Manage
            && self.name.main.iter().all(|cue| cue.verb.act != Act::Manage)
        {
            return Inference::default().turned(EffectKind::Read, claim);
        }
        let replaces = |cue: &&Cue| ["overwrite", "replace"].contains(&cue.verb.lemma);
        let destroys = |cue: &&Cue| cue.verb.act == Act::Destroy;
        let loss =
            self.said.main.iter().chain(&self.said.later).find(replaces).or(self.said.stressed.iter().find(destroys));
        let loss = loss.map(|cue| &cue.words).or(self.parameters.overwrite_flag.as_ref());
        let loss = loss.or(self
            .said
            .replacement
            .as_ref()
            .filter(|_| write.kind == EffectKind::Modify || verb.act == Act::Overwrite));
        let about_files = [&self.name_text, &self.text]
            .iter()
            .any(|text| text.first_sentence().iter().take(8).any(|token| text.is_any(token, &["file", "files"])));
        // Whatever "creates or updates" is given the whole content, and replaces what was there.
        let is_upsert = |cues: &[Cue]| matches!(cues, [first, second] if ["create", "insert"].contains(&first.verb.lemma) && second.verb.lemma == "update");
        let upserts = is_upsert(&self.name.main) || is_upsert(&self.said.main);
        let is_mild_overwrite = verb.act == Act::Overwrite && verb.weight < Weight::Sure;
        match (write.kind, loss) {
            (EffectKind::Destroy, None) if is_mild_overwrite && !about_files && verb.lemma != "upsert" => {
                Inference { kind: if verb.lemma == "put" { EffectKind::Modify } else { EffectKind::Add }, ..write }
            }
            (EffectKind::Destroy, None) if is_mild_overwrite => Inference { confidence: Confidence::Medium, ..write },
            (EffectKind::Destroy, _) => write,
            (_, Some(loss)) => write.turned(EffectKind::Destroy, loss),
            (EffectKind::Modify, None) if upserts => {
                Inference { kind: EffectKind::Destroy, confidence: Confidence::Medium, ..write }
            }
            (EffectKind::Modify, None) => match &self.said.irreversible {
                Some(warning) => write.turned(EffectKind::Destroy, warning),
                None => write,
            },
            _ => write,
        }
    }

    fn without_verb(&self) -> Inference<'v> {
        let unknown = Inference::default();
        if let Some(claim) = &self.said.harmless {
            return unknown.turned(EffectKind::Read, claim);
        }
        if let Some(program) = &self.parameters.program {
            return unknown.turned(EffectKind::Arbitrary, program);
        }
        match gravest(&self.said.later) {
            Some(cue) if kind_of(cue.verb.act) != EffectKind::Unknown => Inference::from_cue(cue, Confidence::Medium),
            _ if self.name.ends_in_readout => unknown.turned(EffectKind::Read, &self.name_text.source),
            _ => match self.text.first_sentence() {
                short @ [first, .., last] if short.len() < 7 && self.text.is(last, Role::Readout) => {
                    unknown.turned(EffectKind::Read, &self.text.quote(first, last))
                }
                _ => unknown,
            },
        }
    }

    /// A dispatcher is as grave as its gravest action.
    fn with_actions(&self, mut inference: Inference<'v>) -> Inference<'v> {
        let actions = &self.parameters.actions;
        let firm =
            |test: fn(Act) -> bool| actions.iter().find(|cue| test(cue.verb.act) && cue.verb.weight > Weight::Weak);
        let Some(worst) = gravest(actions) else { return inference };
        let (reading, deleting) = (firm(|act| act == Act::Read), firm(|act| act == Act::Destroy));
        let is_open = matches!(inference.act(), None | Some(Act::Run | Act::Manage));
        let applies = match inference.kind {
            EffectKind::Arbitrary => false,
            _ if is_open => true,
            // A tool that saves a request does not make it.
            _ if deleting.is_some_and(|cue| cue.words.text() == "DELETE")
                && inference.verb.is_some_and(|verb| verb.act != Act::Send) =>
            {
                inference.confidence < Confidence::High
            }
            EffectKind::Read if inference.verb.is_some_and(|verb| verb.weight == Weight::Weak) => {
                self.parameters.has_action
            }
            EffectKind::Read => reading.is_some() && deleting.is_some() && inference.confidence < Confidence::High,
            EffectKind::Add => {
                deleting.is_some() && (self.parameters.has_action && actions.len() > 2 || reading.is_some())
            }
            _ => deleting.is_some(),
        };
        if applies && firm(Act::writes).is_some() {
            let worst = deleting.or(firm(Act::writes).filter(|_| worst.verb.act == Act::Overwrite)).unwrap_or(worst);
            let kind = kind_of(worst.verb.act);
            if inference.kind != EffectKind::Destroy {
                inference = Inference { verb: Some(worst.verb), ..inference.turned(kind, &worst.words) };
            }
        } else if is_open && reading.is_some() && worst.verb.act == Act::Read {
            inference = inference.turned(EffectKind::Read, &worst.words);
        }
        if inference.kind.can_destroy() {
            inference.mixed_actions =
                reading.zip(deleting).map(|(read, delete)| [read.words.clone(), delete.words.clone()]);
        }
        inference
    }
}
