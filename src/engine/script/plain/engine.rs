//! Sets up rhai's interpreter for one script: its constants, the modules, and the way to the gate.

use super::{enter_gate, enter_module, print};
use crate::engine::content::value::Handle;
use crate::engine::limits;
use crate::engine::script::api::{self, Function};
use crate::engine::script::library::convert::to_rhai;
use crate::engine::script::library::engine::{self, RhaiResult, Settings, Vars};
use crate::engine::script::library::sorting;
use crate::engine::script::meter::Meter;
use crate::engine::script::rules::Rules;
use crate::engine::script::syntax::parse::GLOBALS;
use parking_lot::Mutex;
use rhai::plugin::RhaiFunc;
use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, ImmutableString, Module, NativeCallContext};
use rhai::{OptimizationLevel, Scope};
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::sync::{Arc, LazyLock};

pub struct Prepared {
    pub engine: Engine,
    pub functions: Arc<Module>,
}

static API: LazyLock<Arc<Module>> = LazyLock::new(|| Arc::new(api_module()));

pub fn prepare(rules: &Rules, script: usize) -> Prepared {
    let mut engine = engine::standard();
    let ast = engine.optimize_ast(&Scope::new(), rules.scripts[script].parsed.ast.clone(), OptimizationLevel::Simple);
    engine.register_global_module(API.clone());
    engine.register_global_module(Arc::new(property_module(rules)));
    for (name, &script) in rules.theme.modules.keys().zip(&rules.modules) {
        engine.register_static_module(name, Arc::new(module_of(rules, script)));
    }
    let mut own = Module::new();
    for (name, value) in constants(rules, script) {
        own.set_var(name, as_constant(value));
    }
    engine.register_static_module("global", Arc::new(own));
    let globals =
        GLOBALS.iter().filter_map(|name| Some((*name, to_rhai(&engine::global(name)?, &mut Meter::unlimited()).ok()?)));
    let named: FxHashMap<String, Dynamic> =
        globals.chain(constants(rules, script)).map(|(name, value)| (name.into(), value)).collect();
    // rhai's functions cannot see the constants of their file. Each use gets a cell of its own, as rhai locks those.
    let latest = Mutex::new(Dynamic::UNIT);
    #[allow(deprecated)] // Marked so only because rhai reserves the right to change it.
    engine.on_var(move |name, index, context| {
        let found = named.get(name).filter(|_| index == 0 && !context.scope().contains(name));
        Ok(found.map(|value| as_constant(value.clone())).inspect(|cell| *latest.lock() = cell.clone()))
    });
    engine.set_max_call_levels(limits::CALL_DEPTH * 16);
    // The bytecode has judged the sizes, and rhai's own check panics on a captured variable in a list.
    engine.set_max_string_size(0).set_max_array_size(0).set_max_map_size(0);
    engine.on_print(print).on_debug(|text, _, _| print(text));
    Prepared { engine, functions: ast.shared_lib().clone() }
}

/// A value that is marked as constant stays so when it is passed on. One in a cell that something else holds too is
/// copied when it is read, which drops the mark.
fn as_constant(value: Dynamic) -> Dynamic {
    if value.is_variant() { value } else { value.into_read_only() }.into_shared()
}

fn constants(rules: &Rules, script: usize) -> impl Iterator<Item = (&str, Dynamic)> {
    let script = &rules.scripts[script];
    let all = script.parsed.tree.constants.iter().zip(&script.constants);
    all.filter_map(|((name, _), value)| Some((name.as_str(), to_rhai(value.get()?, &mut Meter::unlimited()).ok()?)))
}

fn register(
    module: &mut Module,
    name: FuncRegistration,
    types: &[TypeId],
    is_pure: bool,
    run: impl Fn(&NativeCallContext, &mut [&mut Dynamic]) -> RhaiResult + Send + Sync + 'static,
) {
    let func = Arc::new(move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| match context {
        Some(context) => run(&context, args),
        None => Ok(Dynamic::UNIT),
    });
    // As a method it gets its first argument by reference, and as a pure one it may be called on a constant.
    name.set_into_module_raw(module, types, RhaiFunc::Method { func, has_context: true, is_pure, is_volatile: true });
}

fn register_gated(
    module: &mut Module,
    name: FuncRegistration,
    types: &[TypeId],
    function: &'static Function,
    index: Option<usize>,
) {
    // `vars` and `settings` only select the function; it has no use for them.
    let selectors = [TypeId::of::<Vars>(), TypeId::of::<Settings>()];
    let skipped = usize::from(types.first().is_some_and(|first| selectors.contains(first)));
    register(module, name, types, true, move |context, args| {
        enter_gate(context.call_position(), function, &args[skipped..], index)
    });
}

fn register_property(module: &mut Module, on: TypeId, name: &str, index: usize, [get, set]: [&'static Function; 2]) {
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
        register_property(&mut module, object, name, index, [&api::GET_BUILT_IN, &api::SET_BUILT_IN]);
    }
    register_gated(&mut module, FuncRegistration::new("=="), &[object, object], &api::SAME, Some(1));
    register_gated(&mut module, FuncRegistration::new("!="), &[object, object], &api::SAME, Some(0));
    replace_comparing(&mut module);
    module.build_index();
    module
}

/// rhai's own `sort` and `dedup` pass over a comparer's errors.
fn replace_comparing(module: &mut Module) {
    type Work = fn(&NativeCallContext, &mut Array, &FnPtr) -> RhaiResult;
    let functions: [(&str, Work); 5] =
        [("sort", sort), ("sort_by", sort), ("order", order), ("order_by", order), ("dedup", dedup)];
    for (name, work) in functions {
        for comparer in [TypeId::of::<FnPtr>(), TypeId::of::<ImmutableString>()] {
            register(
                module,
                FuncRegistration::new(name),
                &[TypeId::of::<Array>(), comparer],
                false,
                move |context, args| {
                    let comparer =
                        args[1].take().try_cast_result::<FnPtr>().or_else(|name| FnPtr::new(name.to_string()))?;
                    work(context, &mut *args[0].as_array_mut()?, &comparer)
                },
            );
        }
    }
}

fn sort(context: &NativeCallContext, items: &mut Array, comparer: &FnPtr) -> RhaiResult {
    let sorted = sorting::sort(items, |a, b| -> RhaiResult<_> {
        let answer = comparer.call_raw(context, None, [a.clone(), b.clone()])?;
        let number = answer.as_float().ok().or(answer.as_int().ok().map(|number| number as f64));
        Ok(sorting::order_of(answer.as_bool().ok(), number)?)
    })?;
    if sorted { Ok(Dynamic::UNIT) } else { Err(sorting::NO_ORDER.into()) }
}

fn order(context: &NativeCallContext, items: &mut Array, comparer: &FnPtr) -> RhaiResult {
    let mut copy = items.clone();
    sort(context, &mut copy, comparer).map(|_| copy.into())
}

fn dedup(context: &NativeCallContext, items: &mut Array, comparer: &FnPtr) -> RhaiResult {
    let mut kept = Array::new();
    for item in items.iter() {
        let answer =
            kept.last().map(|last| comparer.call_raw(context, None, [last.clone(), item.clone()])).transpose()?;
        if answer.is_none_or(|same| same.as_bool() != Ok(true)) {
            kept.push(item.clone());
        }
    }
    *items = kept;
    Ok(Dynamic::UNIT)
}

fn module_of(rules: &Rules, script: usize) -> Module {
    let mut module = Module::new();
    for (&(_, params), &id) in &rules.scripts[script].functions {
        let types = vec![TypeId::of::<Dynamic>(); params];
        register(&mut module, FuncRegistration::new(rules.written(id).name.as_str()), &types, true, move |_, args| {
            enter_module(id, args)
        });
    }
    for (name, value) in constants(rules, script) {
        module.set_var(name, as_constant(value));
    }
    module
}

fn property_module(rules: &Rules) -> Module {
    let mut module = Module::new();
    for (index, name) in rules.field_names.iter().enumerate() {
        register_property(&mut module, TypeId::of::<Handle>(), name, index, [&api::GET_FIELD, &api::SET_FIELD]);
    }
    for (index, var) in rules.theme.vars.iter().enumerate() {
        register_property(&mut module, TypeId::of::<Vars>(), &var.name, index, [&api::GET_VAR, &api::SET_VAR]);
    }
    for (index, setting) in rules.theme.settings.iter().enumerate() {
        let getter = FuncRegistration::new_getter(&setting.name);
        register_gated(&mut module, getter, &[TypeId::of::<Settings>()], &api::GET_SETTING, Some(index));
    }
    module
}
