//! Tests on eight bytes at once. A mask has the top bit set in each byte that passes; the first byte is the lowest.

pub const fn each(byte: u8) -> u64 {
    u64::MAX / 255 * byte as u64
}

const TOPS: u64 = each(0x80);

/// The first eight bytes, padded with zeros.
#[inline(always)]
pub fn load(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(chunk) => u64::from_le_bytes(*chunk),
        None => bytes.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte)),
    }
}

/// The index of the first byte that passes, or 8.
#[inline(always)]
pub fn first(mask: u64) -> usize {
    mask.trailing_zeros() as usize / 8
}

/// How many bytes in a row pass.
#[inline(always)]
pub fn leading(mask: u64) -> usize {
    first(!mask & TOPS)
}

/// `a` to `z`.
#[inline(always)]
pub fn lower_case(word: u64) -> u64 {
    let low = word & !TOPS;
    (low + each(0x80 - b'a')) & !(low + each(0x7f - b'z')) & !word & TOPS
}

/// The bytes before the first that JSON escapes in a string: a double quote, a backslash or a control character.
#[inline(always)]
pub fn unescaped_length(bytes: &[u8]) -> usize {
    let below = |word: u64, limit: u8| word.wrapping_sub(each(limit)) & !word & TOPS;
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let special = below(word, b' ') | below(word ^ each(b'"'), 1) | below(word ^ each(b'\\'), 1);
        if special != 0 {
            return index * 8 + first(special);
        }
    }
    words.len() * 8 + tail.iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')).count()
}

#[test]
fn agrees_with_a_test_of_each_byte() {
    for (byte, at) in (0..=255).flat_map(|byte| (0..8).map(move |at| (byte, at))) {
        let mut bytes = [b'z'; 8];
        bytes[at] = byte;
        assert_eq!(leading(lower_case(load(&bytes))), if u8::is_ascii_lowercase(&byte) { 8 } else { at });
        assert_eq!(unescaped_length(&bytes), if matches!(byte, b'"' | b'\\' | ..b' ') { at } else { 8 });
    }
}
