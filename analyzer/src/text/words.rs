//! Interns words, so that each distinct one is looked up and stemmed once per check.

use super::language::{Language, SMALL_WORDS, without_accents};
use super::tokens::Token;
use crate::effect::lexicon::{Lexicon, Meaning, Role};
use crate::prelude::*;

/// Longer runs of letters are data, not words, and are not worth stemming.
const LONGEST_WORD: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(u32);

/// Equal for words with the same stem, and for synonyms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stem(pub u32);

pub struct Word {
    /// In lower case.
    pub text: Box<str>,
    pub meaning: Meaning,
    /// A bit for each entry of [`SMALL_WORDS`] that has it.
    pub small_in: u8,
    /// `None` until it is asked for.
    english_sense: Option<Option<Stem>>,
}

pub struct Words {
    pub lexicon: Lexicon,
    small: HashMap<&'static str, u8>,
    /// Most words fit in a number, which hashes and compares faster than text.
    short_ids: HashMap<u128, WordId>,
    long_ids: HashMap<Box<str>, WordId>,
    words: Vec<Word>,
    stems: HashMap<String, Stem>,
    foreign_senses: HashMap<(WordId, Language), Option<Stem>>,
    /// For each stem, the last reading that met it.
    last_read: Vec<u32>,
    reading: u32,
}

impl Words {
    pub(crate) fn new() -> Self {
        let mut small = HashMap::with_capacity(256);
        for (index, (_, words)) in SMALL_WORDS.iter().enumerate() {
            words.split_ascii_whitespace().for_each(|word| *small.entry(word).or_default() |= 1 << index);
        }
        let synonyms = || include_str!("synonyms.txt").lines().filter(|line| !line.starts_with('#'));
        Self {
            lexicon: Lexicon::new(),
            small,
            short_ids: HashMap::with_capacity(1024),
            long_ids: HashMap::new(),
            words: Vec::with_capacity(1024),
            stems: synonyms()
                .enumerate()
                .flat_map(|(sense, line)| {
                    line.split(' ').map(move |word| (Language::English.stem(word), Stem(sense as u32)))
                })
                .collect(),
            foreign_senses: HashMap::new(),
            last_read: vec![0; synonyms().count()],
            reading: 0,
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
        self.words.push(Word { text: text.into(), meaning, small_in, english_sense: None });
        WordId(self.words.len() as u32 - 1)
    }

    /// The distinct senses of those tokens that carry meaning, sorted.
    pub fn senses_of(&mut self, tokens: &[Token], language: Language) -> Vec<Stem> {
        self.reading += 1;
        let mut senses = Vec::with_capacity(tokens.len().min(128));
        for token in tokens {
            let Some(sense) = self.sense(token.word, language) else { continue };
            if core::mem::replace(&mut self.last_read[sense.0 as usize], self.reading) != self.reading {
                senses.push(sense);
            }
        }
        senses.sort_unstable();
        senses
    }

    /// The sense of a word that [`Self::senses_of`] has met in this language.
    pub fn known_sense(&self, id: WordId, language: Language) -> Option<Stem> {
        self.remembered(id, language).flatten()
    }

    #[inline]
    fn remembered(&self, id: WordId, language: Language) -> Option<Option<Stem>> {
        if language.is_stemmed_as_english() {
            self[id].english_sense
        } else {
            self.foreign_senses.get(&(id, language)).copied()
        }
    }

    #[inline]
    fn sense(&mut self, id: WordId, language: Language) -> Option<Stem> {
        self.remembered(id, language).unwrap_or_else(|| self.learn_sense(id, language))
    }

    /// A word's stem, shared with its synonyms. `None` for a word that says nothing of its own.
    #[cold]
    fn learn_sense(&mut self, id: WordId, language: Language) -> Option<Stem> {
        let word = &self.words[id.0 as usize];
        let small = SMALL_WORDS.iter().position(|entry| entry.0 == language).map_or(1, |index| 1 << index);
        let sense = (word.small_in & small == 0 && !word.meaning.is(Role::Vague)).then(|| {
            let stem = if word.text.len() > LONGEST_WORD { word.text.to_string() } else { language.stem(&word.text) };
            *self.stems.entry(stem).or_insert_with(|| {
                self.last_read.push(0);
                Stem(self.last_read.len() as u32 - 1)
            })
        });
        if language.is_stemmed_as_english() {
            self.words[id.0 as usize].english_sense = Some(sense);
        } else {
            self.foreign_senses.insert((id, language), sense);
        }
        sense
    }
}

impl core::ops::Index<WordId> for Words {
    type Output = Word;

    fn index(&self, id: WordId) -> &Word {
        &self.words[id.0 as usize]
    }
}
