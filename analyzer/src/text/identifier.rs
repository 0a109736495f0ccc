use core::ops::Range;

/// The words of a name in any case style: `exportHTMLReport` gives `export`, `HTML` and `Report`.
pub fn parts(name: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    core::iter::from_fn(move || {
        let start = at + name[at..].find(char::is_alphanumeric)?;
        let mut characters = name[start..].char_indices().peekable();
        let mut previous = characters.next()?.1;
        at = name.len();
        while let Some((offset, character)) = characters.next() {
            let next_is_lower = characters.peek().is_some_and(|(_, next)| next.is_lowercase());
            let starts_word = character.is_uppercase() && (!previous.is_uppercase() || next_is_lower);
            if starts_word || !character.is_alphanumeric() {
                at = start + offset;
                break;
            }
            previous = character;
        }
        Some(start..at)
    })
}

pub fn words(name: &str) -> impl Iterator<Item = &str> {
    parts(name).map(|part| &name[part])
}

/// Whether any word of `name` is in `list`, which is in lower case.
pub fn has_word(name: &str, list: &[&str]) -> bool {
    words(name).any(|word| list.iter().any(|listed| listed.eq_ignore_ascii_case(word)))
}

pub fn names_a_secret(name: &str) -> bool {
    let ends_in = |list: &[&str]| words(name).last().is_some_and(|last| has_word(last, list));
    ends_in(&["password", "passwd", "secret", "apikey", "passphrase"])
        || (ends_in(&["key", "token"]) && has_word(name, &["api", "access", "auth", "private", "secret", "bearer"]))
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[test]
    fn splits_every_case_style() {
        let split = |name| super::words(name).collect::<Vec<_>>().join(" ");
        assert_eq!(split("exportHTMLReport"), "export HTML Report");
        assert_eq!(split("API-patch_block.children"), "API patch block children");
        assert_eq!(split("DELETE_S3_OBJECT"), "DELETE S3 OBJECT");
        assert_eq!(split("__"), "");
    }
}
