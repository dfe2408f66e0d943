#![doc = include_str!("../../guide/editor.md")]

mod completion;
mod document;
mod hover;

pub use completion::Completion;
pub use document::Document;
pub use hover::Hover;
