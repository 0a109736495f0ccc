//! Porter's stemmer of 1980, except that words of up to three characters stay as they are.

use crate::prelude::*;

#[rustfmt::skip]
const STEP_2: &[(&str, &str)] = &[
    ("ational", "ate"), ("ation", "ate"), ("ator", "ate"), ("tional", "tion"), ("enci", "ence"), ("anci", "ance"),
    ("izer", "ize"), ("ization", "ize"), ("abli", "able"), ("alli", "al"), ("alism", "al"), ("aliti", "al"),
    ("entli", "ent"), ("eli", "e"), ("ousli", "ous"), ("ousness", "ous"), ("iveness", "ive"), ("iviti", "ive"),
    ("fulness", "ful"), ("biliti", "ble"),
];
const STEP_3: &[(&str, &str)] =
    &[("icate", "ic"), ("iciti", "ic"), ("ical", "ic"), ("alize", "al"), ("ative", ""), ("ful", ""), ("ness", "")];
const STEP_4: &[&str] = &[
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ion", "ou", "ism", "ate", "iti",
    "ous", "ive", "ize",
];

/// `word` is in lower case. Anything outside ASCII is returned as it is.
pub fn stem(word: &str) -> String {
    let mut word = String::from(word);
    if word.len() <= 3 || !word.is_ascii() {
        return word;
    }
    strip_plural(&mut word);
    strip_tense(&mut word);
    if word.strip_suffix('y').is_some_and(has_vowel) {
        word.replace_range(word.len() - 1.., "i");
    }
    for step in [STEP_2, STEP_3] {
        let longest = step.iter().filter(|(suffix, _)| word.ends_with(suffix)).max_by_key(|(suffix, _)| suffix.len());
        if let Some((suffix, replacement)) =
            longest.filter(|(suffix, _)| measure(&word[..word.len() - suffix.len()]) > 0)
        {
            word.replace_range(word.len() - suffix.len().., replacement);
        }
    }
    if let Some(rest) = STEP_4.iter().filter_map(|suffix| word.strip_suffix(suffix)).min_by_key(|rest| rest.len())
        && measure(rest) > 1
        && (&word[rest.len()..] != "ion" || rest.ends_with(['s', 't']))
    {
        word.truncate(rest.len());
    }
    if word.strip_suffix('e').is_some_and(|rest| measure(rest) > 1 || (measure(rest) == 1 && !ends_short(rest))) {
        word.pop();
    }
    if word.ends_with("ll") && measure(&word) > 1 {
        word.pop();
    }
    word
}

fn strip_plural(word: &mut String) {
    if word.ends_with("sses") || word.ends_with("ies") {
        word.truncate(word.len() - 2);
    } else if word.ends_with('s') && !word.ends_with("ss") {
        word.pop();
    }
}

fn strip_tense(word: &mut String) {
    if let Some(rest) = word.strip_suffix("eed") {
        if measure(rest) > 0 {
            word.pop();
        }
    } else if let Some(rest) = word.strip_suffix("ed").or(word.strip_suffix("ing")).filter(|rest| has_vowel(rest)) {
        word.truncate(rest.len());
        let doubled = matches!(word.as_bytes(), [.., a, b] if a == b) && vowels(word).last() == Some(false);
        if ["at", "bl", "iz"].iter().any(|ending| word.ends_with(ending)) {
            word.push('e');
        } else if doubled && !word.ends_with(['l', 's', 'z']) {
            word.pop();
        } else if measure(word) == 1 && ends_short(word) {
            word.push('e');
        }
    }
}

fn vowels(word: &str) -> impl Iterator<Item = bool> {
    word.bytes().scan(true, |previous, letter| {
        *previous = b"aeiou".contains(&letter) || (letter == b'y' && !*previous);
        Some(*previous)
    })
}

fn has_vowel(word: &str) -> bool {
    vowels(word).any(|vowel| vowel)
}

fn measure(word: &str) -> usize {
    vowels(word).zip(vowels(word).skip(1)).filter(|&(first, second)| first && !second).count()
}

fn ends_short(word: &str) -> bool {
    word.len() >= 3 && vowels(word).skip(word.len() - 3).eq([false, true, false]) && !word.ends_with(['w', 'x', 'y'])
}
