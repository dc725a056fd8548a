//! The script reference's tables, and definitions for script editors, made from the declarations.

use super::{BUILT_IN_FIELDS, Function, Param, SECTIONS};
use super::{MATHS, PLAIN};
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::theme::Theme;

/// The Markdown that `docs/script-reference.md` ends with.
pub fn reference() -> String {
    let table = |title: &str, rows: Vec<(String, &str)>| {
        let rows: String = rows.iter().map(|(signature, help)| format!("| `{signature}` | {help} |\n")).collect();
        format!("\n## {title}\n\n| function | what it does |\n|---|---|\n{rows}")
    };
    let gated = SECTIONS.iter().map(|(title, all)| table(title, all.iter().map(|f| (f.signature(), f.help)).collect()));
    let plain = |title, all: &[(&str, &'static str)]| {
        table(title, all.iter().map(|(call, help)| ((*call).into(), *help)).collect())
    };
    gated.chain([plain("Directions", &PLAIN), plain("Numbers", &MATHS)]).collect()
}

/// One declaration for each number of arguments that a function takes.
fn declarations(function: &Function) -> String {
    let typed = |parameter: &super::Parameter| {
        let holds = match parameter.holds {
            Param::Place | Param::Number | Param::Track | Param::Any => "?",
            Param::Whole => "int",
            Param::Flag => "bool",
            Param::List => "Array",
            Param::Options => "Map",
            _ => "String",
        };
        // `var` is a reserved word in rhai.
        format!("{}: {holds}", parameter.name.replace("var", "name"))
    };
    let params: Vec<String> = function.parameters.iter().map(typed).collect();
    let declaration =
        |count: usize| format!("\n/// {}\nfn {}({}) -> ?;\n", function.help, function.name, params[..count].join(", "));
    (function.required()..=params.len()).map(declaration).collect()
}

fn property(owner: &str, field: &Field) -> String {
    let holds = match field.holds {
        FieldType::Bool => "bool",
        FieldType::Int => "int",
        FieldType::Float => "float",
        FieldType::Object => "Object",
        FieldType::List(_) => "Array",
        FieldType::Record(_) => "Map",
        _ => "String",
    };
    let help = if field.help.is_empty() { &field.label } else { &field.help };
    format!("\n/// {}\nfn get {}(owner: {owner}) -> {holds};\n", help.replace('\n', " "), field.name)
}

/// A rhai definition file with every script function, and a theme's vars, settings and fields.
pub fn definitions(theme: &Theme) -> String {
    let head = "module static;\n\n/// The theme's vars.\nconst vars: Vars;\n\n/// The level's settings.\nconst settings: Settings;\n\n\
        /// The object whose script is running.\nconst me: Object;\n";
    let plain = PLAIN
        .iter()
        .map(|(signature, help)| format!("\n/// {help}\nfn {} -> ?;\n", signature.replace(')', ": String)")));
    let maths = MATHS.iter().map(|(signature, help)| format!("\n/// {help}\nfn {signature} -> ?;\n"));
    let built_in = BUILT_IN_FIELDS.iter().map(|name| format!("\nfn get {name}(owner: Object) -> ?;\n"));
    let fields: indexmap::IndexMap<&str, &Field> = theme
        .kinds
        .iter()
        .flat_map(|kind| kind.state.iter().chain(&kind.tuning))
        .map(|field| (field.name.as_str(), field))
        .collect();
    let properties = (theme.vars.iter().map(|var| property("Vars", var)))
        .chain(theme.settings.iter().map(|setting| property("Settings", setting)))
        .chain(fields.values().map(|field| property("Object", field)));
    [head.into()]
        .into_iter()
        .chain(super::functions().map(declarations))
        .chain(plain)
        .chain(maths)
        .chain(built_in)
        .chain(properties)
        .collect()
}
