//! What scripts and TOML files mean, for those who are writing them. The Script tab and `rockery lsp` both ask here.
//!
//! A `Document` knows, for each word of a text, what is wanted there: a kind, a field of these kinds, a function of
//! those scripts. Completion, help, definitions, uses and renaming all follow from that. The text need not parse.

mod assist;
pub mod colouring;
mod document;
mod entries;
mod in_level;
mod in_script;
mod in_toml;
mod manual;
mod outline;
mod places;
mod quoted;
mod renaming;
mod symbol;
mod themes;
mod tokens;
mod uses;

pub use assist::{Completion, Completions, Signature};
pub use document::Document;
pub use entries::{Entry, Group};
pub use renaming::{Renaming, Rewrite, quote};
pub use symbol::{Sort, Symbol, is_word};
pub use themes::Themes;
pub use uses::Use;
