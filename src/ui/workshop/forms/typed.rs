//! Text that is being typed into a form. It takes effect when its field is left, since half a name means nothing.

use crate::authoring::workspace::Edit;

pub struct Typed {
    pub field: egui::Id,
    pub text: String,
    /// What it will do, or why it cannot.
    pub edit: Result<Edit, String>,
}
