use super::Cue;
use super::lexicon::{Meaning, Role, Verb};
use crate::text::Quote;
use crate::text::language::Language;
use crate::text::tokens::{Gap, Prose, Token};
use crate::text::words::Words;

/// A name, title or description, with the means to ask about its words.
#[derive(Clone)]
pub struct Passage<'p, 'v> {
    pub source: Quote<'v>,
    pub prose: &'p Prose,
    pub language: Language,
    pub words: &'p Words,
}

impl<'p, 'v> Passage<'p, 'v> {
    pub fn word(&self, token: &Token) -> &'p str {
        &self.words[token.word].text
    }

    pub fn meaning(&self, token: &Token) -> &'p Meaning {
        &self.words[token.word].meaning
    }

    pub fn is(&self, token: &Token, role: Role) -> bool {
        self.meaning(token).is(role)
    }

    pub fn is_any(&self, token: &Token, words: &[&str]) -> bool {
        words.contains(&self.word(token))
    }

    pub fn verb(&self, token: &Token) -> Option<Verb> {
        let meaning = self.meaning(token);
        match self.language {
            _ if token.is_code => None,
            Language::English | Language::Chinese | Language::Japanese | Language::Korean => meaning.verb,
            Language::Unknown => meaning.verb.or_else(|| self.foreign_verb(token).filter(|_| !meaning.is(Role::Plain))),
            _ => self.foreign_verb(token).or(meaning.verb),
        }
    }

    pub fn foreign_verb(&self, token: &Token) -> Option<Verb> {
        self.words.lexicon.foreign_verb(self.word(token), self.meaning(token))
    }

    pub fn first_sentence(&self) -> &'p [Token] {
        self.prose.sentences().next().unwrap_or(&[])
    }

    pub fn quote(&self, first: &Token, last: &Token) -> Quote<'v> {
        self.source.part(first.range().start..last.range().end)
    }

    /// The verb at `at`, quoted with the adverb before it and the few words that say what it acts on.
    pub fn cue(&self, sentence: &[Token], at: usize, verb: Verb) -> Cue<'v> {
        let adverb = at > 0 && sentence[at].gap == Gap::Space && self.word(&sentence[at - 1]).ends_with("ly");
        let object = sentence[at + 1..].iter().take(3).take_while(|next| next.gap <= Gap::Space).count();
        let object = if self.source.source[sentence[at].range().end..].starts_with(')') { 0 } else { object };
        let is_small = |end: &usize| *end > at && self.words[sentence[*end].word].meaning.small_in != 0;
        let end = (at..=at + object).rev().find(|end| !is_small(end)).unwrap_or(at);
        Cue { verb, words: self.quote(&sentence[at - usize::from(adverb)], &sentence[end]) }
    }

    /// The first place in `tokens` where the words of `phrase` follow one another.
    pub fn phrase(&self, tokens: &[Token], phrase: &[&str]) -> Option<(usize, Quote<'v>)> {
        let matches = |window: &[Token]| window.iter().zip(phrase).all(|(token, word)| self.word(token) == *word);
        let at = tokens.windows(phrase.len()).position(matches)?;
        Some((at, self.quote(&tokens[at], &tokens[at + phrase.len() - 1])))
    }

    /// Whether one of the few words before `at` denies it.
    pub fn is_negated(&self, sentence: &[Token], at: usize) -> bool {
        sentence[..at].iter().rev().take(4).any(|token| self.is(token, Role::Negation))
    }
}
