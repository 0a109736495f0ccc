use crate::report::{Confidence, Effect};
use crate::{Options, check};

fn effect(name: &str, description: &str, properties: &str, annotations: &str) -> Effect {
    let tool = format!(
        "{{name: '{name}', description: '{description}', inputSchema: {{type: 'object', properties: {{{properties}}}}}, annotations: {{{annotations}}}}}"
    );
    check(&tool, &Options::default()).unwrap().servers[0].tools[0].effect.clone()
}

#[test]
fn infers_each_case_whatever_its_hints() {
    let mut misses = Vec::new();
    for line in include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')) {
        let [expected, name, description, properties] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        for hints in ["readOnlyHint: true", "readOnlyHint: false, destructiveHint: true"] {
            let Effect { kind, confidence, evidence } = effect(name, description, properties, hints);
            let is_grounded = confidence > Confidence::Low && !evidence.is_empty();
            if kind.as_str() != expected || is_grounded == (expected == "unknown") {
                misses.push(format!("{line} gave {kind:?}, {confidence:?}"));
            }
        }
    }
    misses.dedup();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn quotes_the_words_and_is_surer_when_name_and_description_agree() {
    let agreed = effect("note_delete", "Permanently deletes a note from the store.", "", "");
    assert_eq!(agreed.evidence.last().unwrap().text, "Permanently deletes a note");
    assert_eq!(agreed.confidence, Confidence::High);
    assert_eq!(effect("note", "Deletes a note.", "", "").confidence, Confidence::Medium);
}
