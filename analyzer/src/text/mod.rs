//! Words of descriptions and identifiers.

pub mod cues;
pub mod identifier;
pub mod language;
pub mod porter;
pub mod quote;
pub mod tokens;
pub mod words;

/// Whether at most `budget` insertions, deletions, swaps or substitutions separate two texts.
pub fn within_edits(ours: &[u8], theirs: &[u8], budget: usize) -> bool {
    let shared = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
    let (ours, theirs) = (&ours[shared..], &theirs[shared..]);
    if ours.is_empty() || theirs.is_empty() {
        return ours.len().max(theirs.len()) <= budget;
    }
    let swapped = matches!((ours, theirs), ([a, b, ..], [c, d, ..]) if a == d && b == c);
    let skipping = |a: usize, b: usize| within_edits(&ours[a..], &theirs[b..], budget - 1);
    budget > 0 && (skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (swapped && skipping(2, 2)))
}
