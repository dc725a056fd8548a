//! Sets up rhai: the language's limits, the standard functions that are replaced, and the way to the gate.

use super::api::{self, Function};
use super::call::{self, Native};
use super::rules::{FnId, Rules};
use super::{budget, lend};
use crate::engine::content::field::Field;
use crate::engine::content::value::{Handle, Opaque, Value};
use crate::engine::limits;
use crate::engine::problem::{At, Problem, Source, suggest};
use rhai::packages::{Package, StandardPackage};
use rhai::plugin::RhaiFunc;
use rhai::{AST, Dynamic, Engine, FuncRegistration, ImmutableString, Module, NativeCallContext};
use rhai::{OptimizationLevel, ParseErrorType, Scope, Token};
use std::any::TypeId;
use std::sync::{Arc, LazyLock};

/// The names that every function can see.
pub const GLOBALS: [&str; 3] = ["vars", "settings", "me"];
/// Words that rhai reserves without using them, and that games have a use for.
const FREED_WORDS: [&str; 11] =
    ["is", "spawn", "go", "new", "use", "with", "default", "exit", "match", "case", "static"];

#[derive(Clone)]
struct Vars;
#[derive(Clone)]
struct Settings;

static STANDARD: LazyLock<Arc<Module>> = LazyLock::new(|| StandardPackage::new().as_shared_module());
static API: LazyLock<Arc<Module>> = LazyLock::new(|| Arc::new(api_module()));

fn register(
    module: &mut Module,
    name: FuncRegistration,
    types: &[TypeId],
    run: impl Fn(&NativeCallContext, &mut [&mut Dynamic]) -> Native + Send + Sync + 'static,
) {
    let func = Arc::new(move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| match context {
        Some(context) => run(&context, args),
        None => Ok(Dynamic::UNIT),
    });
    // As a method it gets its first argument by reference, and as a pure one it may be called on a constant.
    name.set_into_module_raw(
        module,
        types,
        RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true },
    );
}

fn register_gated(
    module: &mut Module,
    name: FuncRegistration,
    types: &[TypeId],
    function: &'static Function,
    index: Option<usize>,
) {
    // `vars` and `settings` only select the function; it has no use for them.
    let skipped = usize::from(
        types.first().is_some_and(|first| [TypeId::of::<Vars>(), TypeId::of::<Settings>()].contains(first)),
    );
    register(module, name, types, move |context, args| call::enter_gate(context, function, &args[skipped..], index));
}

fn register_property(
    module: &mut Module,
    on: TypeId,
    name: &str,
    index: usize,
    get: &'static Function,
    set: &'static Function,
) {
    register_gated(module, FuncRegistration::new_getter(name), &[on], get, Some(index));
    register_gated(module, FuncRegistration::new_setter(name), &[on, TypeId::of::<Dynamic>()], set, Some(index));
}

fn api_module() -> Module {
    let mut module = Module::new();
    let (object, any) = (TypeId::of::<Handle>(), TypeId::of::<Dynamic>());
    for function in api::functions() {
        for count in function.required()..=function.parameters.len() {
            register_gated(&mut module, FuncRegistration::new(function.name), &vec![any; count], function, None);
        }
    }
    for (index, name) in api::BUILT_IN_FIELDS.iter().enumerate() {
        register_property(&mut module, object, name, index, &api::GET_BUILT_IN, &api::SET_BUILT_IN);
    }
    register_gated(&mut module, FuncRegistration::new("=="), &[object, object], &api::SAME, Some(1));
    register_gated(&mut module, FuncRegistration::new("!="), &[object, object], &api::SAME, Some(0));
    module.set_var("vars", Vars).set_var("settings", Settings).set_var("me", Handle::This);
    module.set_custom_type::<Vars>("vars").set_custom_type::<Settings>("settings");
    module.set_custom_type::<Handle>("object").set_custom_type::<Arc<Opaque>>("search result");
    for name in ["to_string", "to_debug", "print", "debug"] {
        module.set_native_fn(name, |handle: &mut Handle| Ok(Value::Object(*handle).to_string()));
    }
    api::register_plain(&mut module);
    replace_standard(&mut module);
    module.build_index();
    module
}

/// Maths that is the same on every platform, and safe versions of what could block.
fn replace_standard(module: &mut Module) {
    type Maths = fn(f64) -> f64;
    let maths: [(&str, Maths); 15] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("asinh", libm::asinh),
        ("acosh", libm::acosh),
        ("atanh", libm::atanh),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("log", libm::log10),
    ];
    for (name, function) in maths {
        module.set_native_fn(name, move |x: f64| Ok(function(x)));
    }
    module.set_native_fn("atan", |y: f64, x: f64| Ok(libm::atan2(y, x)));
    module.set_native_fn("hypot", |x: f64, y: f64| Ok(libm::hypot(x, y)));
    module.set_native_fn("log", |x: f64, base: f64| Ok(libm::log(x) / libm::log(base)));
    const NO_SLEEP: &str = "a script cannot sleep; count ticks in a state field with `count_down`";
    module.set_native_fn("sleep", |_: i64| -> Native { Err(NO_SLEEP.into()) });
    module.set_native_fn("sleep", |_: f64| -> Native { Err(NO_SLEEP.into()) });
    module.set_native_fn("pad", |text: &mut ImmutableString, length: i64, padding: ImmutableString| {
        let missing = (length.clamp(0, limits::TEXT_BYTES as i64 + 1) as usize).saturating_sub(text.chars().count());
        text.make_mut().extend(padding.chars().cycle().take(missing));
        Ok(())
    });
}

pub fn compiler() -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_strict_variables(true).set_optimization_level(OptimizationLevel::None).set_max_expr_depths(96, 96);
    #[allow(deprecated)] // Marked so only because rhai reserves the right to change it.
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if FREED_WORDS.contains(&word.as_str()) => Token::Identifier(word),
        token => token,
    });
    engine
}

pub fn lenient_compiler() -> Engine {
    let mut engine = compiler();
    engine.set_strict_variables(false);
    engine
}

pub fn compile(compiler: &Engine, source: &Arc<Source>) -> Result<AST, Problem> {
    if source.text.len() > limits::SCRIPT_BYTES {
        return Err(
            At::start_of(source).error(format!("this script is over the limit of {} MB", limits::SCRIPT_BYTES >> 20))
        );
    }
    let mut scope = Scope::new();
    let declared = source.text.lines().filter_map(|line| line.strip_prefix("const ")?.split('=').next());
    for name in declared.chain(GLOBALS) {
        scope.push(name.trim(), ());
    }
    // Strict mode wants each module imported before use, so the lint checks module names instead.
    let ast =
        lenient_compiler().compile_with_scope(&scope, &source.text).map_err(|error| syntax_problem(source, &error))?;
    let unqualified = blank_module_names(&source.text);
    compiler.compile_with_scope(&scope, unqualified).map_err(|error| syntax_problem(source, &error))?;
    Ok(ast)
}

/// The text with each `module::` replaced by as many spaces.
fn blank_module_names(text: &str) -> String {
    let mut blanked = text.to_owned();
    for (end, _) in text.match_indices("::") {
        let start = text[..end].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len();
        blanked.replace_range(start..end + 2, &" ".repeat(end + 2 - start));
    }
    blanked
}

fn simplified(ast: &AST, constants: &Scope) -> AST {
    Engine::new_raw().optimize_ast(constants, ast.clone(), OptimizationLevel::Simple)
}

/// The constants at the top of a script whose values can be worked out at load.
pub fn constants(ast: &AST) -> Scope<'static> {
    let mut scope = Scope::new();
    for (name, _, value) in simplified(&ast.clone_statements_only(), &Scope::new()).iter_literal_variables(true, false)
    {
        scope.push_constant_dynamic(name, value);
    }
    scope
}

/// An engine with rhai's own functions only.
pub fn standard() -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(STANDARD.clone());
    engine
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
        other => format!("syntax error: {other}"),
    })
}

pub fn build(rules: &Rules, stepping: bool) -> Engine {
    let mut engine = standard();
    engine.register_global_module(API.clone());
    engine.register_global_module(Arc::new(property_module(rules)));
    for (name, &script) in rules.theme.modules.keys().zip(&rules.modules) {
        let mut module = Module::new();
        for &(function, params) in &rules.scripts[script].functions {
            let registration = FuncRegistration::new(rules.function_names[function].as_str());
            let id = FnId { script, name: function };
            register(&mut module, registration, &vec![TypeId::of::<Dynamic>(); params], move |_, args| {
                call::enter_module(id, args)
            });
        }
        engine.register_static_module(name, Arc::new(module));
    }
    engine.set_max_call_levels(limits::CALL_DEPTH).set_max_string_size(limits::TEXT_BYTES);
    engine
        .set_max_array_size(limits::LIST_ITEMS)
        .set_max_map_size(limits::LIST_ITEMS)
        .set_fail_on_invalid_map_property(false);
    engine.on_progress(|_| budget::spend(1).err().map(Dynamic::from));
    engine.on_print(call::print).on_debug(|text, _, _| call::print(text));
    if stepping {
        #[allow(deprecated)] // As above.
        engine.register_debugger(
            |_, debugger| debugger,
            |_, event, _, _, position| {
                if matches!(event, rhai::debugger::DebuggerEvent::Step) && !position.is_none() {
                    lend::borrow(|machine| machine.last_step = Some((machine.script, position)));
                }
                Ok(rhai::debugger::DebuggerCommand::StepInto)
            },
        );
    }
    engine
}

/// Whether `build` would make the same engine for both.
pub fn serves_both(one: &Rules, other: &Rules) -> bool {
    let alike = |one: &[Field], other: &[Field]| one.iter().map(|f| &f.name).eq(other.iter().map(|f| &f.name));
    one.modules == other.modules
        && one.theme.modules.keys().eq(other.theme.modules.keys())
        && one.modules.iter().all(|&script| one.scripts[script].functions == other.scripts[script].functions)
        && one.function_names.iter().eq(&other.function_names)
        && one.field_names.iter().eq(&other.field_names)
        && alike(&one.theme.vars, &other.theme.vars)
        && alike(&one.theme.settings, &other.theme.settings)
}

fn property_module(rules: &Rules) -> Module {
    let mut module = Module::new();
    for (index, name) in rules.field_names.iter().enumerate() {
        register_property(&mut module, TypeId::of::<Handle>(), name, index, &api::GET_FIELD, &api::SET_FIELD);
    }
    for (index, var) in rules.theme.vars.iter().enumerate() {
        register_property(&mut module, TypeId::of::<Vars>(), &var.name, index, &api::GET_VAR, &api::SET_VAR);
    }
    for (index, setting) in rules.theme.settings.iter().enumerate() {
        register_gated(
            &mut module,
            FuncRegistration::new_getter(&setting.name),
            &[TypeId::of::<Settings>()],
            &api::GET_SETTING,
            Some(index),
        );
    }
    module
}

impl super::rules::Script {
    /// The functions, ready to run.
    pub(super) fn library(&self) -> Arc<Module> {
        let prepare = || {
            let declared = lenient_compiler().compile(self.with_declarations());
            simplified(declared.as_ref().unwrap_or(&self.ast), &Scope::new()).shared_lib().clone()
        };
        self.library.get_or_init(prepare).clone()
    }

    /// rhai's functions cannot see the constants of their file, and its closures capture only local variables. So each
    /// function that needs them gets them declared after its opening brace, which leaves every line where it was.
    fn with_declarations(&self) -> String {
        let (constants, text) = (constants(&self.ast), &self.source.text);
        let offset = |at: rhai::Position| {
            At::line_column(&self.source, at.line().unwrap_or(1), at.position().unwrap_or(1)).span.start
        };
        let mut additions = Vec::new();
        for function in
            self.ast.iter_fn_def().filter(|function| crate::engine::content::text::is_identifier(&function.name))
        {
            let start = offset(function.body.start_position());
            let body = text.get(start..offset(function.body.end_position())).unwrap_or("");
            let needs = |name: &str| body.contains(name) && !function.params.iter().any(|param| param == name);
            let has_closure =
                body.replace("||", "").contains('|') || ["(||", "= ||"].iter().any(|opening| body.contains(opening));
            let globals =
                GLOBALS.iter().filter(|name| has_closure && needs(name)).map(|name| format!("let {name} = {name};"));
            let values = constants
                .iter()
                .filter(|(name, ..)| needs(name))
                .map(|(name, _, value)| format!("const {name} = {value:?};"));
            additions.extend(body.starts_with('{').then(|| (start + 1, globals.chain(values).collect::<String>())));
        }
        additions.sort();
        let mut text = text.clone();
        additions.iter().rev().for_each(|(at, declarations)| text.insert_str(*at, declarations));
        text
    }
}
