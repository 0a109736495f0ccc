//! The writer of reports, against `serde_json`.

#![cfg(test)]

mod support;

use serde::Serialize;

fn assert_same(value: &impl Serialize) {
    let mut ours = String::new();
    toolvet_analyzer::json::write(value, &mut ours).unwrap();
    assert_eq!(ours, serde_json::to_string(value).unwrap());
}

#[test]
fn writes_any_json_value_and_report_as_serde_json_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Long enough to be handed over in several pieces.
    assert_same(&(0..5000).map(|_| support::value(&mut rng, 4)).collect::<Vec<_>>());
    for text in [support::FLAWED.into(), support::list(&mut rng).to_string()] {
        assert_same(&toolvet_analyzer::check(&text, &support::for_targets(&["all"])).unwrap());
    }
}
