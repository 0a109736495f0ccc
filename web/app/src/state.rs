//! What the page knows. The texts themselves stay in the editor.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use toolvet_analyzer::report::Span;
use toolvet_analyzer::{Options, Refusal};
use toolvet_protocol::{Brief, Checked, ListName};
use wasm_bindgen::JsValue;

use crate::host::{Editor, Host};
use crate::views::View;
use toolvet_parts::settled;

#[derive(Clone, PartialEq)]
pub enum Status {
    Empty,
    /// Any report that is shown belongs to an earlier text.
    Checking,
    Ready,
    Refused(Refusal),
}

/// A report, with the editor's document behind each of its inputs.
pub struct Outcome {
    pub checked: Checked,
    pub documents: Vec<u32>,
}

#[derive(Clone)]
pub struct Toast {
    pub text: String,
    pub undo: Option<Arc<dyn Fn() + Send + Sync>>,
}

#[derive(Clone, Copy)]
pub struct App {
    host: StoredValue<Host, LocalStorage>,
    pub is_widget: bool,
    pub is_read_only: bool,
    pub lists: RwSignal<Vec<ListName>>,
    pub shown: RwSignal<usize>,
    pub options: RwSignal<Options>,
    pub keep_draft: RwSignal<bool>,
    /// False if the browser would not store the draft.
    pub is_draft_saved: RwSignal<bool>,
    /// Counts changes to any text.
    pub edits: RwSignal<u32>,
    pub status: RwSignal<Status>,
    pub outcome: RwSignal<Option<Arc<Outcome>>>,
    pub view: RwSignal<View>,
    pub toast: RwSignal<Option<Toast>>,
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}

impl App {
    pub fn new(host: Host) -> Self {
        let options = serde_wasm_bindgen::from_value(host.settings());
        let problem = match host.problem() {
            problem if problem.is_empty() && options.is_err() => {
                "The saved settings could not be read, so the defaults apply.".into()
            }
            problem => problem,
        };
        Self {
            is_widget: host.is_widget(),
            is_read_only: host.is_read_only(),
            lists: RwSignal::new(
                serde_wasm_bindgen::from_value(host.names()).unwrap_or_else(|_| vec![ListName::default()]),
            ),
            shown: RwSignal::new(0),
            options: RwSignal::new(options.unwrap_or_default()),
            keep_draft: RwSignal::new(host.keeps_draft()),
            is_draft_saved: RwSignal::new(true),
            edits: RwSignal::new(0),
            status: RwSignal::new(Status::Empty),
            outcome: RwSignal::new(None),
            view: RwSignal::new(View::Findings),
            toast: RwSignal::new((!problem.is_empty()).then_some(Toast { text: problem, undo: None })),
            host: StoredValue::new_local(host),
        }
    }

    pub fn host(self) -> Host {
        self.host.get_value()
    }

    pub fn editor(self) -> Editor {
        self.host().editor()
    }

    pub fn say(self, text: impl Into<String>) {
        self.toast.set(Some(Toast { text: text.into(), undo: None }));
    }

    fn say_with_undo(self, text: &str, undo: Arc<dyn Fn() + Send + Sync>) {
        self.toast.set(Some(Toast { text: text.into(), undo: Some(undo) }));
    }

    /// Changes the settings, in a way that can be undone.
    pub fn change_options(self, done: &str, change: &dyn Fn(&mut Options)) {
        let before = self.options.get_untracked();
        self.options.update(change);
        self.say_with_undo(done, Arc::new(move || self.options.set(before.clone())));
    }

    pub fn copy(self, text: String, done: &'static str) {
        spawn_local(async move {
            let copied = settled(self.host().copy(&text)).await;
            self.say(if copied.is_ok() {
                done
            } else {
                "The browser did not allow copying. Select the text and copy it."
            });
        });
    }

    /// Replaces the text that is shown, in a way that can be undone.
    pub fn replace_text(self, text: &JsValue, done: &str) {
        let had_text = self.editor().size(self.shown.get_untracked()) > 0;
        self.editor().replace(text);
        if had_text {
            self.say_with_undo(done, Arc::new(move || self.editor().undo()));
        }
    }

    pub fn show(self, list: usize) {
        if list != self.shown.get_untracked() {
            self.editor().show(list);
            self.shown.set(list);
            self.toast.set(None);
        }
    }

    pub fn add_list(self, name: ListName) {
        self.lists.update(|lists| lists.push(name));
        self.show(self.lists.with_untracked(Vec::len) - 1);
    }

    pub fn close_list(self) {
        let shown = self.shown.get_untracked();
        let (name, text) = (self.lists.with_untracked(|lists| lists[shown].clone()), self.editor().text(shown));
        self.editor().close();
        self.lists.update(|lists| drop(lists.remove(shown)));
        self.shown.set(0);
        let restore = move || {
            self.add_list(name.clone());
            self.editor().replace(&text.as_str().into());
        };
        self.say_with_undo("The list is removed.", Arc::new(restore));
    }

    pub fn reveal(self, list: Option<usize>, span: Span) {
        list.into_iter().for_each(|list| self.show(list));
        self.editor().reveal(span.line, span.column, span.end_line, span.end_column);
    }
}

impl Outcome {
    /// The editor's document that holds a server.
    pub fn document(&self, server: usize) -> Option<usize> {
        self.documents.get(self.checked.report.servers.get(server)?.input).map(|&document| document as usize)
    }

    /// Whether there is a tool or a finding to show.
    pub fn has_content(&self) -> bool {
        let report = &self.checked.report;
        !self.checked.briefs.is_empty() || report.servers.iter().any(|server| !server.tools.is_empty())
    }

    pub fn brief(&self, finding: usize) -> &Brief {
        &self.checked.briefs[finding]
    }

    /// A tool's name, with its server's in front where there are several.
    pub fn tool_name(&self, server: usize, tool: usize) -> String {
        let servers = &self.checked.report.servers;
        let name = match toolvet_analyzer::text::quote::clipped(&servers[server].tools[tool].name, 80) {
            name if name.is_empty() => format!("tool {}", tool + 1),
            name => name,
        };
        if servers.len() > 1 { format!("{} › {name}", self.server_name(server)) } else { name }
    }

    pub fn server_name(&self, server: usize) -> String {
        self.checked.report.servers[server].name.clone().unwrap_or_else(|| format!("Server {}", server + 1))
    }

    /// Every tool, as (server, tool) indexes.
    pub fn tools(&self) -> Vec<(usize, usize)> {
        let servers = self.checked.report.servers.iter().enumerate();
        servers.flat_map(|(index, server)| (0..server.tools.len()).map(move |tool| (index, tool))).collect()
    }
}
