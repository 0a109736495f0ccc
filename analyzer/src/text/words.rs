//! Interns words, so that each distinct one is looked up and stemmed once per check.

use super::language::{Language, SMALL_WORDS, without_accents};
use super::tokens::Token;
use crate::effect::lexicon::{Lexicon, Meaning};
use crate::prelude::*;

/// Longer runs of letters are data, not words, and are not worth stemming.
const LONGEST_WORD: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(u32);

/// Equal for words with the same stem. Stems are numbered from 0 without gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stem(pub u32);

pub struct Word {
    /// In lower case.
    pub text: Box<str>,
    pub meaning: Meaning,
    /// A bit for each entry of [`SMALL_WORDS`] that has it.
    pub small_in: u8,
    english_stem: Option<Stem>,
}

pub struct Words {
    pub lexicon: Lexicon,
    small: HashMap<&'static str, u8>,
    /// Most words fit in a number, which hashes and compares faster than text.
    short_ids: HashMap<u128, WordId>,
    long_ids: HashMap<Box<str>, WordId>,
    words: Vec<Word>,
    stems: HashMap<String, Stem>,
    foreign_stems: HashMap<(WordId, Language), Stem>,
}

impl Words {
    pub fn new() -> Self {
        let mut small = HashMap::with_capacity(256);
        for (index, (_, words)) in SMALL_WORDS.iter().enumerate() {
            words.split_ascii_whitespace().for_each(|word| *small.entry(word).or_default() |= 1 << index);
        }
        Self {
            lexicon: Lexicon::new(),
            small,
            short_ids: HashMap::with_capacity(1024),
            long_ids: HashMap::new(),
            words: Vec::with_capacity(1024),
            stems: HashMap::new(),
            foreign_stems: HashMap::new(),
        }
    }

    /// `packed` is the word's lower-case bytes, first byte lowest, if it is ASCII and they fit.
    #[inline]
    pub fn intern_packed(&mut self, word: &str, packed: u128) -> WordId {
        match self.short_ids.get(&packed) {
            Some(id) => *id,
            None => {
                let id = self.add(word.to_ascii_lowercase());
                self.short_ids.insert(packed, id);
                id
            }
        }
    }

    pub fn intern(&mut self, word: &str) -> WordId {
        if word.len() <= 16 && word.is_ascii() {
            let packed = word.bytes().rev().fold(0, |packed, byte| packed << 8 | u128::from(byte.to_ascii_lowercase()));
            return self.intern_packed(word, packed);
        }
        if let Some(id) = self.long_ids.get(word) {
            return *id;
        }
        let lower = word.to_lowercase().replace('’', "'");
        let id = if lower == word { self.add(lower) } else { self.intern(&lower) };
        self.long_ids.insert(word.into(), id);
        id
    }

    fn add(&mut self, text: String) -> WordId {
        let plain = without_accents(&text);
        let meaning = if plain.len() > LONGEST_WORD { Meaning::default() } else { self.lexicon.meaning(&plain) };
        let small_in = self.small.get(&*plain).copied().unwrap_or(0);
        self.words.push(Word { text: text.into(), meaning, small_in, english_stem: None });
        WordId(self.words.len() as u32 - 1)
    }

    /// The distinct stems of those tokens that carry meaning, sorted.
    pub fn stems_of(&mut self, tokens: &[Token], language: Language) -> Vec<Stem> {
        let small = SMALL_WORDS.iter().position(|entry| entry.0 == language).map_or(1, |index| 1 << index);
        let mut stems = Vec::with_capacity(tokens.len().min(256));
        for token in tokens {
            if self[token.word].small_in & small == 0 {
                stems.push(self.stem(token.word, language));
            }
        }
        stems.sort_unstable();
        stems.dedup();
        stems
    }

    #[inline]
    pub fn stem(&mut self, id: WordId, language: Language) -> Stem {
        let english = language.may_be_english() || language.is_cjk();
        let word = &mut self.words[id.0 as usize];
        let known = if english { word.english_stem } else { self.foreign_stems.get(&(id, language)).copied() };
        known.unwrap_or_else(|| {
            let text = if word.text.len() > LONGEST_WORD { word.text.to_string() } else { language.stem(&word.text) };
            let next = Stem(self.stems.len() as u32);
            let stem = *self.stems.entry(text).or_insert(next);
            if english {
                word.english_stem = Some(stem);
            } else {
                self.foreign_stems.insert((id, language), stem);
            }
            stem
        })
    }
}

impl core::ops::Index<WordId> for Words {
    type Output = Word;

    fn index(&self, id: WordId) -> &Word {
        &self.words[id.0 as usize]
    }
}
