//! Questions to the workers.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toolvet_analyzer::Refusal;
use toolvet_parts::{live, settled, text};
use toolvet_protocol::{Question, Request, decode, encode};

use crate::state::{App, to_js};

type Reply = Result<Vec<u8>, Refusal>;
type Draw = Box<dyn Fn(&[u8]) -> Result<AnyView, Refusal> + Send>;

pub fn opened<T: DeserializeOwned>(reply: &[u8]) -> Result<T, Refusal> {
    decode(reply)?
}

impl App {
    pub fn settings_json(self) -> String {
        js_sys::JSON::stringify(&self.options.with_untracked(to_js)).map(String::from).unwrap_or_default()
    }

    pub fn request(self, question: impl Serialize, documents: &[u32]) -> Vec<u8> {
        let lists = self
            .lists
            .with_untracked(|lists| documents.iter().filter_map(|&index| lists.get(index as usize).cloned()).collect());
        encode(&Request { lists, question })
    }

    /// `None` if a newer question on the same topic took this one's place.
    pub async fn ask(self, topic: &str, question: impl Serialize, documents: &[u32]) -> Option<Reply> {
        match settled(self.host().ask(
            topic,
            self.request(question, documents).into(),
            documents,
            &self.settings_json(),
        ))
        .await
        {
            Ok(reply) if reply.is_null() => None,
            Ok(reply) => Some(Ok(js_sys::Uint8Array::new(&reply).to_vec())),
            Err(reason) => Some(Err(Refusal::new(
                "worker",
                format!("The checker stopped ({reason}) and has been restarted. Your text is kept."),
            ))),
        }
    }

    /// Asks about the checked lists, and draws the answer when it comes.
    pub fn answered<T: DeserializeOwned>(
        self,
        topic: &'static str,
        question: Question,
        draw: impl Fn(T) -> AnyView + Send + 'static,
    ) -> AnyView {
        self.answered_about(self.documents(false), topic, question, Box::new(move |reply| opened(reply).map(&draw)))
    }

    pub fn answered_about(self, documents: Vec<u32>, topic: &'static str, question: Question, draw: Draw) -> AnyView {
        let reply = RwSignal::new(None);
        self.on_reply(documents, topic, question, Box::new(move |answer| drop(reply.try_set(Some(Arc::new(answer))))));
        live(move || match reply.get() {
            None => text("waiting", "Working…"),
            Some(reply) => {
                let drawn = untrack(|| reply.as_deref().map_err(Refusal::clone).and_then(&draw));
                drawn.unwrap_or_else(|refusal| text("failure", &refusal.to_string()))
            }
        })
    }

    /// For a button whose answer is a text. A refusal is shown as a message.
    pub fn with_text(self, documents: Vec<u32>, question: Question, use_it: impl FnOnce(String) + 'static) {
        let handle = move |reply: Reply| {
            reply.and_then(|reply| opened(&reply)).map_or_else(|refusal| self.say(refusal.message), use_it)
        };
        self.on_reply(documents, "action", question, Box::new(handle));
    }

    fn on_reply(self, documents: Vec<u32>, topic: &'static str, question: Question, handle: Box<dyn FnOnce(Reply)>) {
        spawn_local(async move { self.ask(topic, question, &documents).await.map_or((), handle) });
    }
}
