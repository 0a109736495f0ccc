#![no_main]

use toolvet_analyzer::{Options, check};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut options = Options::default();
    options.targets = Some(vec!["all".into()]);
    if let Ok(report) = check(text, &options) {
        serde_json::to_vec(&report).unwrap();
    }
});
