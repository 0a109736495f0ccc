//! Files and samples on their way into the editor.

use leptos::prelude::*;
use leptos::task::spawn_local;
use toolvet_protocol::ListName;
use wasm_bindgen::JsValue;
use web_sys::{File, FileList};

use crate::state::App;
use toolvet_parts::{settled, text_of};

impl App {
    /// The first file replaces the list that is shown, and each further one becomes a list of its own.
    pub fn open_files(self, files: Option<FileList>) {
        let files: Vec<File> =
            files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index))).collect();
        spawn_local(async move {
            for (index, file) in files.iter().enumerate() {
                match text_of(file).await {
                    Ok(text) => {
                        if index > 0 {
                            self.add_list(ListName::default());
                        }
                        self.put(&text.into(), file.name(), "The file replaced your text.");
                    }
                    Err(reason) => return self.say(reason),
                }
            }
        });
    }

    pub fn open_sample(self, name: &'static str) {
        spawn_local(async move {
            match settled(self.host().sample(name)).await {
                Ok(text) => self.put(&text, String::new(), "The sample replaced your text."),
                Err(reason) => self.say(reason),
            }
        });
    }

    fn put(self, text: &JsValue, file: String, done: &str) {
        self.lists.update(|lists| lists[self.shown.get_untracked()].file = file);
        self.replace_text(text, done);
    }
}
