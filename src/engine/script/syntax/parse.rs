//! Parses a script with rhai's parser, within the language's limits, and words its errors.

use crate::engine::limits;
use crate::engine::problem::{At, Problem, Source, suggest};
use rhai::{AST, Engine, OptimizationLevel, ParseErrorType, Scope, Stmt, Token};
use std::sync::Arc;

/// The names that every function can see.
pub const GLOBALS: [&str; 3] = ["vars", "settings", "me"];
/// Words that rhai reserves without using them, and that games have a use for.
const FREED_WORDS: [&str; 11] =
    ["is", "spawn", "go", "new", "use", "with", "default", "exit", "match", "case", "static"];
const EXPRESSION_DEPTH: usize = 96;

/// rhai's optimiser stays off: it copies constants into each other without any bound.
#[allow(deprecated)] // The two callbacks are marked so only because rhai reserves the right to change them.
fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None).set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if FREED_WORDS.contains(&word.as_str()) => Token::Identifier(word),
        token => token,
    });
    // The parser searches all variables in view for each name that it meets.
    engine.on_def_var(|_, _, context| Ok(context.scope().len() < limits::VARIABLES));
    engine
}

/// A script's syntax tree, if its syntax is sound. The names in it are not checked.
pub fn leniently(text: &str) -> Option<AST> {
    parser().compile(text).ok()
}

/// A script's syntax tree, if its syntax is sound and each variable is declared.
pub fn strictly(source: &Arc<Source>) -> Result<AST, Problem> {
    if source.text.len() > limits::SCRIPT_BYTES {
        let message = format!("this script is over the limit of {} MB", limits::SCRIPT_BYTES >> 20);
        return Err(At::start_of(source).error(message));
    }
    let mut parser = parser();
    let ast = parser.compile(&source.text).map_err(|error| syntax_problem(source, &error))?;
    let mut visible = Scope::new();
    let constants = ast.statements().iter().filter_map(|statement| match statement {
        Stmt::Var(declared, flags, _) if flags.contains(rhai::ASTFlags::CONSTANT) => Some(declared.0.as_str()),
        _ => None,
    });
    for name in constants.chain(GLOBALS) {
        visible.push(name, ());
    }
    // Strict mode wants each module imported before use, so the lint checks what modules hold instead.
    parser.set_strict_variables(true);
    parser
        .compile_with_scope(&visible, without_modules(&source.text))
        .map_err(|error| syntax_problem(source, &error))?;
    Ok(ast)
}

/// The text with each `module::function` as `function`, and each `module::CONSTANT` as `me`, all where they were.
fn without_modules(text: &str) -> String {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut blanked = text.to_owned();
    for (colons, _) in text.match_indices("::") {
        let start = text[..colons].trim_end_matches(is_in_name).len();
        let rest = text[colons + 2..].trim_start_matches(is_in_name);
        let (end, standing_in) =
            if rest.trim_start().starts_with(['(', ':']) { (colons + 2, "") } else { (text.len() - rest.len(), "me") };
        blanked.replace_range(start..end, &[standing_in, &" ".repeat(end - start - standing_in.len())].concat());
    }
    blanked
}

fn syntax_problem(source: &Arc<Source>, error: &rhai::ParseError) -> Problem {
    let last_line = source.text.lines().count().max(1);
    let at =
        At::line_column(source, error.1.line().unwrap_or(last_line).min(last_line), error.1.position().unwrap_or(1));
    at.error(match &*error.0 {
        ParseErrorType::VariableUndefined(name) => {
            let before = &source.text[..at.span.start];
            let function = before.rsplit("fn ").next().unwrap_or("");
            let words = function
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| word.len() > 1 && word != name);
            let hint = suggest(name, words.chain(GLOBALS).chain(["this"]));
            let hint = if hint.contains("did you mean") {
                hint
            } else {
                format!("; declare it with `let {name} = …` in this function")
            };
            format!("no variable `{name}`{hint}")
        }
        ParseErrorType::ForbiddenVariable(_) => {
            format!("this is over the limit of {} variables or constants in view at one place", limits::VARIABLES)
        }
        ParseErrorType::AssignmentToInvalidLHS(_) | ParseErrorType::AssignmentToConstant(_)
            if assigns_through_a_call(&at) =>
        {
            "what a call gives cannot be assigned to; name it first, as in `let spot = at(x, y); spot.lit = false;`"
                .into()
        }
        other => format!("syntax error: {other}"),
    })
}

/// Whether the line has `call(…).field = …` or its like.
fn assigns_through_a_call(at: &At) -> bool {
    let line = at.source.text.lines().nth(at.line() - 1).unwrap_or("");
    line.rsplit_once('=').is_some_and(|(target, _)| target.contains(").") || target.contains(")["))
}
