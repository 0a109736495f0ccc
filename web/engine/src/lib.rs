//! The analyzer as WebAssembly: the page's worker and the JavaScript API.

mod api;
mod worker;
