//! The browser's side of the Lab, as `web/glue/lab.ts` defines it.

use std::sync::Arc;

use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use toolvet_analyzer::Refusal;
use toolvet_parts::{live, settled, text};
use toolvet_protocol::{ListName, Request, decode, encode};
use wasm_bindgen::prelude::*;

use crate::worker::Question;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    fn ask(this: &Host, topic: &str, request: Box<[u8]>, lists: Box<[u32]>, settings: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn replace(this: &Host, list: u32, text: &str);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, text: &str);
    #[wasm_bindgen(method, js_name = loadModel)]
    pub fn load_model(this: &Host, file: &web_sys::File, context: usize) -> Promise;
    #[wasm_bindgen(method)]
    pub fn chat(this: &Host, prompt: &str) -> Promise;
}

/// The lists behind the page's latest report.
#[derive(Clone)]
pub struct Lists {
    names: Vec<ListName>,
    pub documents: Vec<u32>,
    settings: String,
}

#[derive(Clone, Copy)]
pub struct Lab {
    host: StoredValue<Host, LocalStorage>,
    pub lists: RwSignal<Option<Lists>>,
}

impl Lab {
    pub fn new(host: Host) -> Self {
        Self { host: StoredValue::new_local(host), lists: RwSignal::new(None) }
    }

    pub fn host(self) -> Host {
        self.host.get_value()
    }

    pub fn update(self, request: &[u8], documents: Vec<u32>, settings: String) {
        self.lists.set(decode::<Request<()>>(request).ok().map(|request| Lists {
            names: request.lists,
            documents,
            settings,
        }));
    }

    pub async fn ask<T: DeserializeOwned>(self, topic: &str, question: Question) -> Result<T, String> {
        let Lists { names, documents, settings } = self.lists.get_untracked().ok_or("There is no list yet.")?;
        let reply = settled(self.host().ask(
            topic,
            encode(&Request { lists: names, question }).into(),
            documents.into(),
            &settings,
        ))
        .await?;
        let json = decode::<Result<String, Refusal>>(&js_sys::Uint8Array::new(&reply).to_vec())
            .flatten()
            .map_err(|refusal| refusal.message)?;
        serde_json::from_str(&json).map_err(|error| error.to_string())
    }

    /// Asks again for each new report, and draws the answer when it comes.
    pub fn answered<T: DeserializeOwned + Send + Sync + 'static>(
        self,
        topic: &'static str,
        question: Question,
        draw: impl Fn(Arc<T>) -> AnyView + Clone + Send + 'static,
    ) -> AnyView {
        live(move || {
            let (answer, question, draw) = (RwSignal::new(None), question.clone(), draw.clone());
            if self.lists.with(Option::is_some) {
                spawn_local(async move { drop(answer.try_set(Some(self.ask(topic, question).await.map(Arc::new)))) });
            }
            live(move || match answer.get() {
                None => text("waiting", "Working…"),
                Some(Ok(value)) => untrack(|| draw(value)),
                Some(Err(reason)) => text("failure", &reason),
            })
        })
    }
}
