//! The browser's side of the page, as `web/glue/host.ts` and `web/glue/editor.ts` define it.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method, getter, js_name = isWidget)]
    pub fn is_widget(this: &Host) -> bool;
    #[wasm_bindgen(method, getter, js_name = readOnly)]
    pub fn is_read_only(this: &Host) -> bool;
    #[wasm_bindgen(method, getter, js_name = keepsDraft)]
    pub fn keeps_draft(this: &Host) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn problem(this: &Host) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn names(this: &Host) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn settings(this: &Host) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn editor(this: &Host) -> Editor;
    #[wasm_bindgen(method)]
    pub fn remember(this: &Host, names: &JsValue, settings: &JsValue, keep: bool, touched: bool) -> bool;
    #[wasm_bindgen(method)]
    pub fn ask(this: &Host, topic: &str, request: Box<[u8]>, lists: &[u32], settings: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Host, topic: &str);
    #[wasm_bindgen(method)]
    pub fn sample(this: &Host, name: &str) -> Promise;
    #[wasm_bindgen(method, js_name = openLab)]
    pub fn open_lab(this: &Host, parent: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = shareLink)]
    pub fn share_link(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, text: &str);
    #[wasm_bindgen(method, js_name = reportCounts)]
    pub fn report_counts(this: &Host, errors: usize, warnings: usize, notes: usize);

    pub type Editor;

    #[wasm_bindgen(method)]
    pub fn attach(this: &Editor, parent: &JsValue, on_edit: &JsValue, explain: &JsValue);
    #[wasm_bindgen(method)]
    pub fn text(this: &Editor, index: usize) -> String;
    #[wasm_bindgen(method)]
    pub fn size(this: &Editor, list: usize) -> usize;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, list: usize);
    #[wasm_bindgen(method)]
    pub fn close(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn replace(this: &Editor, text: &JsValue);
    #[wasm_bindgen(method)]
    pub fn undo(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn mark(this: &Editor, numbers: Box<[u32]>);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32, column: u32, end_line: u32, end_column: u32);
}
