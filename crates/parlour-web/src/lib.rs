//! The playground's bindings, which the page calls in a worker.
//!
//! They turn the page's values into calls of the libraries, and the results into plain records. A
//! method that fails throws the library's own message and changes nothing. Long work does a slice
//! at each call, so the page can show progress, and stops it by calling no more.

// wasm-bindgen exports only what is `pub`, though no Rust code can reach it, and only to WebAssembly.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]
#![allow(unreachable_pub, private_interfaces)]

mod dobado;
mod life;
mod pearls;
mod progress;

use parlour::draw::Theme;
use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn theme(is_light: bool) -> Theme {
    if is_light { Theme::Light } else { Theme::Dark }
}
