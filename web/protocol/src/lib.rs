//! The messages between the page and its worker. Both come from one build, so the format needs no version.
//!
//! The pasted texts and the settings travel beside a request, as JavaScript strings.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toolvet_analyzer::groups::Group;
use toolvet_analyzer::{Refusal, Report};

/// What is known of a pasted list besides its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListName {
    /// Chosen by the user.
    pub label: String,
    pub file: String,
    /// An earlier release, which is compared but not checked.
    pub earlier: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub lists: Vec<ListName>,
    pub question: Question,
}

/// Each is answered with a `Result` of the type that it names and a [`Refusal`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// [`Checked`]
    Check,
}

#[derive(Serialize, Deserialize)]
pub struct Checked {
    pub report: Report,
    pub groups: Vec<Group>,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    postcard::from_bytes(bytes).map_err(|_| Refusal::new("worker", "The checker's answer could not be read. Reload the page."))
}
