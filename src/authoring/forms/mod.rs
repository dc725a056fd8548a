//! The keys of themes, campaigns and `pack.toml`, as forms show them; and a file as its form reads and writes it.
//!
//! A key's help is its description in the JSON Schemas, which CI holds to the readers.

mod choices;
mod declarations;
mod form;
mod project_keys;
mod schemas;
mod shape;
mod theme_keys;
mod writing;

pub use declarations::type_key;
pub use form::{Form, NamedFile};
pub use project_keys::{CAMPAIGN, MANIFEST, STAGE};
pub use schemas::Keys;
pub use shape::{Among, Entries, FileSort, Holds, Key, Table};
pub use theme_keys::{DECLARATION, KIND, THEME};
pub use writing::set;
