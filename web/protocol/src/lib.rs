//! The messages between the page and its workers. All come from one build, so the format needs no version.
//!
//! The pasted texts and the settings travel beside a request, as JavaScript strings. Workers keep nothing between
//! requests, so one can be replaced at any moment.

mod checked;
mod memory;

pub use checked::{Brief, Checked};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toolvet_analyzer::export::Export;
use toolvet_analyzer::fix::Selection;
use toolvet_analyzer::report::Target;
use toolvet_analyzer::{Input, Options, Refusal};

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
pub struct Request<Q> {
    pub lists: Vec<ListName>,
    pub question: Q,
}

/// What the engine can be asked. Each is answered with what the analyzer's function of that name returns.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Preview {
        target: Target,
        server: usize,
        tool: usize,
    },
    Checklist(Target),
    Explain(String),
    Overview {
        server: usize,
    },
    Spending,
    /// The first list is the old one.
    Diff,
    Fix(Selection),
    Convert,
    Export(Export),
    /// Checks the text of a `toolvet.json`, and answers with its canonical form.
    Settings(String),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    postcard::from_bytes(bytes)
        .map_err(|_| Refusal::new("worker", "The checker's answer could not be read. Reload the page."))
}

pub fn reply(answer: Result<impl Serialize, Refusal>) -> Vec<u8> {
    encode(&answer)
}

/// A worker's side of a request.
pub fn serve<Q: DeserializeOwned>(
    request: &[u8],
    texts: Vec<String>,
    settings: &str,
    answer: impl FnOnce(Q, &[Input], &Options) -> Vec<u8>,
) -> Vec<u8> {
    memory::make_room_for(&texts);
    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
    let input = |(ListName { label, file, .. }, text): (_, String)| Input {
        name: filled(file),
        label: filled(label),
        text: text.into(),
    };
    match decode(request) {
        Ok(Request { lists, question }) => {
            let options = Options::from_own_json(settings);
            answer(question, &lists.into_iter().zip(texts).map(input).collect::<Vec<_>>(), &options)
        }
        Err(refusal) => reply(Err::<(), _>(refusal)),
    }
}
