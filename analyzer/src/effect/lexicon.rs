//! Loads the vocabulary, and says what a word may mean.

use crate::prelude::*;
use crate::text::language::{SMALL_WORDS, without_accents};

const ENGLISH: &str = include_str!("vocabulary/english.txt");
const EUROPEAN: &str = include_str!("vocabulary/european.txt");
const CJK: &str = include_str!("vocabulary/cjk.txt");

/// What a verb does. Among those that write, later is graver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Act {
    Read,
    /// Makes something that may only be returned, or may be kept.
    Produce,
    /// Leaves it to its object or parameters what happens.
    Run,
    Manage,
    Add,
    Send,
    Pay,
    Modify,
    Overwrite,
    Destroy,
}

impl Act {
    pub fn writes(self) -> bool {
        self >= Self::Add
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Just as often a noun.
    Weak,
    Plain,
    Sure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Base,
    /// "deletes", which may also be a plural.
    Third,
    Gerund,
}

#[derive(Clone, Copy, Debug)]
pub struct Verb {
    pub lemma: &'static str,
    pub act: Act,
    pub weight: Weight,
    pub form: Form,
}

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Filler,
    Negation,
    Conjunction,
    Subordinator,
    Determiner,
    Readout,
    Operand,
    Program,
    Storage,
    Outside,
    Plain,
    Returning,
    Guiding,
    Vague,
    Claim,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    pub verb: Option<Verb>,
    /// Only for a word as it is listed. [`Lexicon::foreign_verb`] also knows its inflections.
    pub foreign_verb: Option<Verb>,
    roles: u16,
    /// A bit for each entry of [`SMALL_WORDS`] that has it.
    pub small_in: u8,
}

impl Meaning {
    pub fn is(&self, role: Role) -> bool {
        self.roles >> role as u16 & 1 == 1
    }
}

pub struct Lexicon {
    entries: HashMap<&'static str, Meaning>,
}

impl Lexicon {
    pub fn new() -> Self {
        let mut lexicon = Self { entries: HashMap::with_capacity(2048) };
        lexicon.load(ENGLISH, false);
        lexicon.load(CJK, false);
        lexicon.load(EUROPEAN, true);
        for (index, (_, words)) in SMALL_WORDS.iter().enumerate() {
            words
                .split_ascii_whitespace()
                .for_each(|word| lexicon.entries.entry(word).or_default().small_in |= 1 << index);
        }
        lexicon
    }

    fn load(&mut self, source: &'static str, foreign: bool) {
        let mut section = None;
        for entry in source.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace) {
            if entry.starts_with('[') {
                section = Section::named(entry);
                continue;
            }
            let (lemma, weight) = match (entry.strip_suffix('!'), entry.strip_suffix('?')) {
                (Some(lemma), _) => (lemma, Weight::Sure),
                (_, Some(lemma)) => (lemma, Weight::Weak),
                _ => (entry, Weight::Plain),
            };
            let meaning = self.entries.entry(lemma).or_default();
            match section {
                Some(Section::Role(role)) => meaning.roles |= 1 << role as u16,
                Some(Section::Act(act)) if foreign => {
                    meaning.foreign_verb = Some(Verb { lemma, act, weight, form: Form::Base })
                }
                Some(Section::Act(act)) => meaning.verb = Some(Verb { lemma, act, weight, form: Form::Base }),
                None => {}
            }
        }
    }

    /// `word` is in lower case without accents.
    pub fn meaning(&self, word: &str) -> Meaning {
        let mut meaning = self.entries.get(word).copied().unwrap_or_default();
        if !word.is_ascii() {
            return meaning;
        }
        meaning.verb = meaning.verb.or_else(|| self.inflected_english(word)).or_else(|| self.prefixed(word));
        meaning
    }

    /// The English verb that a word in any case is the base form of.
    pub fn base_verb(&self, word: &str) -> Option<Verb> {
        self.meaning(&word.to_ascii_lowercase()).verb.filter(|verb| verb.form == Form::Base)
    }

    /// What a word with this `meaning` does in a text that is not English.
    pub fn foreign_verb(&self, word: &str, meaning: &Meaning) -> Option<Verb> {
        meaning.foreign_verb.or_else(|| self.inflected_european(&without_accents(word)))
    }

    /// Looks up `word` with `ending` replaced by `base`.
    fn respelt(&self, word: &str, (ending, base): (&str, &str)) -> Option<&Meaning> {
        let stem = word.strip_suffix(ending).filter(|stem| stem.len() > 1)?;
        if base.is_empty() {
            return self.entries.get(stem);
        }
        let mut buffer = [0; 48];
        let spelt = buffer.get_mut(..stem.len() + base.len())?;
        spelt[..stem.len()].copy_from_slice(stem.as_bytes());
        spelt[stem.len()..].copy_from_slice(base.as_bytes());
        self.entries.get(core::str::from_utf8(spelt).ok()?)
    }

    fn inflected_english(&self, word: &str) -> Option<Verb> {
        let find = |endings: &[(&str, &str)]| endings.iter().find_map(|ending| self.respelt(word, *ending)?.verb);
        let (verb, form) = match word.as_bytes().last()? {
            b's' if word != "news" => (find(&[("s", ""), ("es", ""), ("ies", "y")])?, Form::Third),
            b'g' => (find(&[("ing", ""), ("ing", "e"), ("tting", "t"), ("pping", "p"), ("nning", "n")])?, Form::Gerund),
            _ => return None,
        };
        Some(Verb { form, ..verb })
    }

    /// Undoing anything modifies, and doing it again is much the same as doing it.
    fn prefixed(&self, word: &str) -> Option<Verb> {
        let (prefix, rest) =
            word.split_at_checked(2).filter(|split| matches!(split, ("un" | "re", rest) if rest.len() > 3))?;
        let verb = self.entries.get(rest).and_then(|meaning| meaning.verb).or_else(|| self.inflected_english(rest))?;
        Some(match prefix {
            "un" => Verb { act: Act::Modify, weight: Weight::Plain, lemma: "undo", ..verb },
            _ => Verb { weight: Weight::Weak, ..verb },
        })
    }

    fn inflected_european(&self, word: &str) -> Option<Verb> {
        #[rustfmt::skip]
        const ENDINGS: [(&str, &str); 17] = [
            ("a", "ar"), ("e", "er"), ("e", "ar"), ("e", "ir"), ("a", "er"), ("ez", "er"),
            ("t", "en"), ("t", "n"), ("e", "en"),
            ("r", ""), ("ir", ""), ("ur", ""), ("er", ""), ("ar", ""), ("me", ""), ("ma", ""), ("mek", ""),
        ];
        let mut fitting = ENDINGS.iter().filter(|(ending, _)| ending.as_bytes().last() == word.as_bytes().last());
        fitting.find_map(|ending| self.respelt(word, *ending)?.foreign_verb)
    }

    /// A verb that is glued to another word, as in `tfdestroy` or `getuser`.
    pub fn glued_verb(&self, word: &str) -> Option<Verb> {
        let sure = |part: &str| self.entries.get(part)?.verb.filter(|verb| verb.weight == Weight::Sure);
        let leads = |verb: &Verb| verb.lemma.len() > 4 || ["get", "list"].contains(&verb.lemma);
        let is_inflection = |rest: &str| ["ing", "ers", "ion", "ings", "ions", "ment", "ments", "ener"].contains(&rest);
        (2..word.len().min(24)).filter_map(|at| word.split_at_checked(at)).find_map(|(head, tail)| {
            let leading = sure(head).filter(|verb| leads(verb) && tail.len() > 2 && !is_inflection(tail));
            leading.or_else(|| sure(tail).filter(|_| tail.len() > 5 && head != "un"))
        })
    }
}

enum Section {
    Act(Act),
    Role(Role),
}

impl Section {
    fn named(heading: &str) -> Option<Self> {
        Some(match heading {
            "[read]" => Self::Act(Act::Read),
            "[produce]" => Self::Act(Act::Produce),
            "[run]" => Self::Act(Act::Run),
            "[manage]" => Self::Act(Act::Manage),
            "[add]" => Self::Act(Act::Add),
            "[send]" => Self::Act(Act::Send),
            "[pay]" => Self::Act(Act::Pay),
            "[modify]" => Self::Act(Act::Modify),
            "[overwrite]" => Self::Act(Act::Overwrite),
            "[destroy]" => Self::Act(Act::Destroy),
            "[filler]" => Self::Role(Role::Filler),
            "[negation]" => Self::Role(Role::Negation),
            "[conjunction]" => Self::Role(Role::Conjunction),
            "[subordinator]" => Self::Role(Role::Subordinator),
            "[determiner]" => Self::Role(Role::Determiner),
            "[readout]" => Self::Role(Role::Readout),
            "[operand]" => Self::Role(Role::Operand),
            "[program]" => Self::Role(Role::Program),
            "[storage]" => Self::Role(Role::Storage),
            "[outside]" => Self::Role(Role::Outside),
            "[plain]" => Self::Role(Role::Plain),
            "[returning]" => Self::Role(Role::Returning),
            "[guiding]" => Self::Role(Role::Guiding),
            "[vague]" => Self::Role(Role::Vague),
            "[claim]" => Self::Role(Role::Claim),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_is_known_and_no_verb_stands_under_two() {
        for source in [ENGLISH, EUROPEAN, CJK] {
            let (mut seen, mut section) = (HashMap::new(), "");
            for entry in source.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace) {
                if entry.starts_with('[') {
                    section = entry;
                } else if let Section::Act(_) = Section::named(section).expect(section) {
                    assert_eq!(seen.insert(entry.trim_end_matches(['!', '?']), section), None, "{entry}");
                }
            }
        }
    }
}
