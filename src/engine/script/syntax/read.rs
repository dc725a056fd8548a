//! Turns rhai's syntax tree into ours.

use super::{
    Arm, Assignment, Call, Facts, Form, Function, Head, Link, Loop, Node, Step, Switch, Tree, Variable, VariableId,
};
use crate::engine::content::value::{List, Table, Text, Value};
use crate::engine::script::library::operators::{Operator, Sign};
use crate::engine::script::library::{self, convert};
use rhai::{AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, FnPtr, Module, Position, ScriptFuncDef, Stmt};
use rhai::{FlowControl, SwitchCasesCollection};
use rustc_hash::FxHashMap;
use std::sync::Arc;

struct Reader<'a> {
    tree: Tree,
    closures: FxHashMap<&'a str, &'a Arc<ScriptFuncDef>>,
    /// The variables in view, the innermost last.
    scope: Vec<VariableId>,
    facts: Facts,
    /// How many writes to variables have been read so far.
    writes: usize,
}

/// rhai does not export the type of a function's body, but will walk it.
fn statements_of(function: &Arc<ScriptFuncDef>) -> Vec<Stmt> {
    let mut alone = Module::new();
    alone.set_script_fn(function.clone());
    let mut statements = Vec::new();
    AST::new([], alone).walk(&mut |path: &[ASTNode]| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push((*statement).clone());
        }
        true
    });
    statements
}

fn leaf(form: Form, at: Position) -> Node {
    Node { form, at, writes: false }
}

fn nothing(at: Position) -> Node {
    leaf(Form::Constant(Value::None), at)
}

fn constant_of(node: &Node) -> Option<Value> {
    if let Form::Constant(value) = &node.form { Some(value.clone()) } else { None }
}

fn closure_in(expr: &Expr) -> Option<FnPtr> {
    let Expr::DynamicConstant(value, _) = expr else { return None };
    value.read_lock::<FnPtr>().map(|pointer| pointer.clone()).filter(FnPtr::is_anonymous)
}

impl Tree {
    pub fn read(ast: &AST) -> Self {
        let (closures, mut named): (Vec<_>, Vec<_>) = ast.iter_fn_def().partition(|def| def.name.starts_with("anon$"));
        named.sort_by_key(|def| def.body.start_position());
        let closures = closures.into_iter().map(|def| (def.name.as_str(), def)).collect();
        let mut reader = Reader { tree: Self::default(), closures, scope: vec![], facts: Facts::default(), writes: 0 };
        // Every name is known before any body is read, and closures are numbered after them.
        for (index, def) in named.iter().enumerate() {
            let params = def.params.iter().map(|name| reader.new_variable(name)).collect();
            reader.tree.named.entry(def.name.as_str().into()).or_default().push(index);
            reader.tree.functions.push(Function {
                name: def.name.as_str().into(),
                this_type: def.this_type.as_deref().map(Text::from),
                params,
                captured: 0,
                body: nothing(Position::NONE),
                facts: Facts::default(),
            });
        }
        for (index, def) in named.iter().enumerate() {
            let (body, facts) = reader.body(reader.tree.functions[index].params.clone(), &statements_of(def));
            reader.tree.replaces_this |= facts.replaces_this;
            reader.tree.functions[index].body = body;
            reader.tree.functions[index].facts = facts;
        }
        for statement in ast.statements() {
            if let Stmt::Var(declared, flags, _) = statement
                && flags.contains(ASTFlags::CONSTANT)
            {
                let name = Text::from(declared.0.as_str());
                let function = reader.add_function(&name, Vec::new(), &[Stmt::Expr(declared.1.clone().into())]);
                reader.tree.constant_named.insert(name.clone(), reader.tree.constants.len());
                reader.tree.constants.push((name, function));
            }
        }
        reader.tree
    }
}

impl Reader<'_> {
    fn new_variable(&mut self, name: &str) -> VariableId {
        self.tree.variables.push(Variable { name: name.into(), ..Variable::default() });
        VariableId(self.tree.variables.len() as u32 - 1)
    }

    fn declare(&mut self, name: &str) -> VariableId {
        let id = self.new_variable(name);
        self.scope.push(id);
        id
    }

    fn variable(&mut self, id: VariableId) -> &mut Variable {
        &mut self.tree.variables[id.0 as usize]
    }

    fn find(&self, name: &str) -> Option<VariableId> {
        let name = Text::from(name);
        self.scope.iter().rev().copied().find(|&id| self.tree.variable(id).name == name)
    }

    fn note_write(&mut self, root: &Node) {
        self.writes += 1;
        if let Form::Variable(id) = root.form {
            self.variable(id).written = true;
        }
    }

    fn body(&mut self, params: Vec<VariableId>, statements: &[Stmt]) -> (Node, Facts) {
        let outer_scope = std::mem::replace(&mut self.scope, params);
        let outer_facts = std::mem::take(&mut self.facts);
        let body = self.block(statements, statements.first().map_or(Position::NONE, Stmt::position));
        self.scope = outer_scope;
        (body, std::mem::replace(&mut self.facts, outer_facts))
    }

    fn add_function(&mut self, name: &str, params: Vec<VariableId>, statements: &[Stmt]) -> usize {
        let (body, facts) = self.body(params.clone(), statements);
        self.tree.functions.push(Function { name: name.into(), this_type: None, params, captured: 0, body, facts });
        self.tree.functions.len() - 1
    }

    fn node(&mut self, at: Position, read: impl FnOnce(&mut Self) -> Form) -> Node {
        let writes = self.writes;
        self.facts.nodes += 1;
        Node { form: read(self), at, writes: self.writes != writes }
    }

    /// What `read` declares is in view only within it.
    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let result = read(self);
        self.scope.truncate(outer);
        result
    }

    fn block(&mut self, statements: &[Stmt], at: Position) -> Node {
        self.node(at, |reader| {
            reader.scoped(|reader| Form::Block(statements.iter().map(|one| reader.statement(one)).collect()))
        })
    }

    fn statement(&mut self, statement: &Stmt) -> Node {
        let at = statement.position();
        let or_nothing = |reader: &mut Self, value: &Option<Box<Expr>>| {
            Box::new(value.as_ref().map_or(nothing(at), |value| reader.expression(value)))
        };
        self.node(at, |reader| match statement {
            Stmt::Expr(expr) => Form::Block(vec![reader.expression(expr)]),
            Stmt::Block(block) => reader.block(block.statements(), at).form,
            Stmt::FnCall(call, _) => reader.call(call),
            Stmt::Var(declared, flags, _) => {
                let value = reader.expression(&declared.1);
                let id = reader.declare(declared.0.as_str());
                reader.variable(id).constant = flags.contains(ASTFlags::CONSTANT);
                Form::Let(id, Box::new(value))
            }
            Stmt::Assignment(parts) => {
                let operator = parts.0.get_op_assignment_info().and_then(|info| Operator::written(info.5));
                reader.assignment(&parts.1.lhs, operator, &parts.1.rhs)
            }
            Stmt::If(flow, _) => Form::If(Box::new([
                reader.expression(&flow.expr),
                reader.block(flow.body.statements(), at),
                reader.block(flow.branch.statements(), at),
            ])),
            Stmt::Switch(parts, _) => reader.switch(&parts.0, &parts.1),
            Stmt::While(flow, _) => {
                let forever = matches!(flow.expr, Expr::Unit(_));
                let condition =
                    if forever { leaf(Form::Constant(true.into()), at) } else { reader.expression(&flow.expr) };
                let body = reader.block(flow.body.statements(), at);
                Form::Loop(Box::new(Loop { head: Head::While(condition), body }))
            }
            Stmt::Do(flow, flags, _) => {
                let body = reader.block(flow.body.statements(), at);
                let head = Head::Do(reader.expression(&flow.expr), !flags.contains(ASTFlags::NEGATED));
                Form::Loop(Box::new(Loop { head, body }))
            }
            Stmt::For(parts, _) => reader.for_loop(parts.0.as_str(), parts.1.as_ref().map(|c| c.as_str()), &parts.2),
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                Form::Break(or_nothing(reader, value))
            }
            Stmt::BreakLoop(..) => Form::Continue,
            Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => Form::Throw(or_nothing(reader, value)),
            Stmt::Return(value, ..) => Form::Return(or_nothing(reader, value)),
            Stmt::TryCatch(flow, _) => {
                reader.facts.catches = true;
                let tried = Box::new(reader.block(flow.body.statements(), at));
                reader.scoped(|reader| {
                    let error =
                        if let Expr::Variable(name, ..) = &flow.expr { Some(reader.declare(&name.1)) } else { None };
                    Form::Try(tried, error, Box::new(reader.block(flow.branch.statements(), at)))
                })
            }
            // Sharing is worked out from the closure that follows, and the lint refuses imports.
            _ => Form::Constant(Value::None),
        })
    }

    fn for_loop(&mut self, item: &str, counter: Option<&str>, flow: &FlowControl) -> Form {
        let over = self.expression(&flow.expr);
        self.scoped(|reader| {
            // All rounds have the same variables, which a closure that outlives its round can tell.
            let mut declare = |name: &str| {
                let id = reader.declare(name);
                reader.variable(id).of_loop = true;
                id
            };
            let counter = counter.map(&mut declare);
            let item = declare(item);
            let before = reader.facts.nodes;
            let body = reader.block(flow.body.statements(), over.at);
            let body_nodes = reader.facts.nodes - before;
            Form::Loop(Box::new(Loop { head: Head::For { item, counter, over, body_nodes }, body }))
        })
    }

    fn switch(&mut self, value: &Expr, cases: &SwitchCasesCollection) -> Form {
        let value = self.expression(value);
        let mut arms = Vec::new();
        for arm in &cases.expressions {
            let condition = self.expression(&arm.lhs);
            arms.push(Arm { values: Vec::new(), ranges: Vec::new(), condition, body: self.expression(&arm.rhs) });
        }
        // The order of the hashes may differ between machines, and the number of steps must not.
        let mut exact: Vec<_> = cases.cases.values().collect();
        exact.sort_by_cached_key(|case| format!("{:?}", case.value));
        for case in exact {
            for &arm in &case.blocks {
                arms[arm].values.push(convert::literal(&case.value));
            }
        }
        for range in &cases.ranges {
            arms[range.index()].ranges.push(range.clone());
        }
        Form::Switch(Box::new(Switch { value, arms, otherwise: cases.def_case }))
    }

    fn assignment(&mut self, target: &Expr, operator: Option<Operator>, value: &Expr) -> Form {
        // rhai reads `x = x + y` as `x += y`, which for a list appends.
        if let (Expr::Variable(name, ..), None, Expr::FnCall(call, _)) = (target, operator, value)
            && let [Expr::Variable(first, ..), second] = &call.args[..]
            && (&first.1, &first.2) == (&name.1, &name.2)
            && let Some(operator) = Operator::written(&call.name).filter(|operator| operator.can_update())
        {
            return self.assignment(target, Some(operator), second);
        }
        let value = self.expression(value);
        let (root, links) = self.chain(target);
        self.note_write(&root);
        self.facts.replaces_this |= matches!(root.form, Form::This) && links.is_empty();
        Form::Assign(Box::new(Assignment { root, links, operator, value }))
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Node> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn expression(&mut self, expr: &Expr) -> Node {
        self.node(expr.position(), |reader| match expr {
            Expr::Variable(name, ..) if name.2.is_empty() => {
                reader.find(&name.1).map_or_else(|| Form::Named(None, name.1.as_str().into()), Form::Variable)
            }
            Expr::Variable(name, ..) => Form::Named(Some(name.2.root().into()), name.1.as_str().into()),
            Expr::ThisPtr(_) => {
                reader.facts.uses_this = true;
                Form::This
            }
            Expr::InterpolatedString(parts, _) => Form::Joined(reader.all(parts)),
            Expr::Array(items, _) => {
                let items = reader.all(items);
                match items.iter().map(constant_of).collect() {
                    Some(values) => Form::Constant(convert::sealed_if_possible(Value::List(List::unsealed(values)))),
                    None => Form::List(items),
                }
            }
            Expr::Map(entries, _) => {
                let entries: Vec<(Text, Node)> =
                    entries.0.iter().map(|(key, value)| (key.as_str().into(), reader.expression(value))).collect();
                match entries.iter().map(|(key, value)| Some((key.clone(), constant_of(value)?))).collect() {
                    Some(values) => Form::Constant(convert::sealed_if_possible(Value::Record(Table::unsealed(values)))),
                    None => Form::Map(entries),
                }
            }
            Expr::Stmt(block) => reader.block(block.statements(), block.position()).form,
            Expr::FnCall(call, _) => reader.call(call),
            Expr::Dot(..) | Expr::Index(..) => {
                let (root, links) = reader.chain(expr);
                Form::Chain(Box::new(root), links)
            }
            Expr::And(parts, _) => Form::And(reader.all(&**parts)),
            Expr::Or(parts, _) => Form::Or(reader.all(&**parts)),
            Expr::Coalesce(parts, _) => Form::FirstOf(reader.all(&**parts)),
            _ => match closure_in(expr) {
                Some(pointer) => reader.closure(pointer, &[]),
                None => Form::Constant(convert::literal(&expr.get_literal_value(None).unwrap_or(Dynamic::UNIT))),
            },
        })
    }

    /// `outside` are the names in the closure that it does not declare. rhai makes them its first parameters.
    fn closure(&mut self, pointer: FnPtr, outside: &[Expr]) -> Form {
        let Some(&def) = self.closures.get(pointer.fn_name()) else { return Form::Constant(Value::None) };
        let (outside, own) = def.params.split_at(outside.len().min(def.params.len()));
        let captured: Vec<VariableId> = outside.iter().filter_map(|name| self.find(name)).collect();
        for &id in &captured {
            self.variable(id).captured = true;
        }
        let mut params = captured.clone();
        params.extend(own.iter().map(|name| self.new_variable(name)));
        let function = self.add_function(&def.name, params, &statements_of(def));
        self.tree.functions[function].captured = captured.len();
        Form::Closure(pointer.into(), function, captured)
    }

    fn call(&mut self, call: &FnCallExpr) -> Form {
        match (call.name.as_str(), &call.args[..]) {
            ("curry", [first, outside @ ..]) if let Some(pointer) = closure_in(first) => self.closure(pointer, outside),
            (name, [of]) if let Some(sign) = Sign::written(name) => Form::Unary(sign, Box::new(self.expression(of))),
            (name, [left, right]) if let Some(operator) = Operator::written(name) => {
                Form::Binary(operator, Box::new([self.expression(left), self.expression(right)]))
            }
            ("is_def_var", [name]) => {
                let names = Value::list(self.scope.iter().map(|&id| self.tree.variable(id).name.clone()));
                let args = vec![leaf(Form::Constant(names), name.position()), self.expression(name)];
                Form::Call(Call {
                    module: None,
                    name: "is_def_var".into(),
                    args,
                    lends_first: false,
                    is_operator: false,
                })
            }
            (name, args) => {
                let args = self.all(args);
                let module = (!call.namespace.is_empty()).then(|| call.namespace.root().into());
                let changes =
                    module.is_none() && self.tree.function(name, args.len()).is_none() && library::may_change(name);
                let lends_first = changes && args.first().is_some_and(|first| self.can_lend(first));
                if lends_first {
                    self.note_write(&args[0]);
                    self.facts.replaces_this |= matches!(args[0].form, Form::This);
                }
                Form::Call(Call { module, name: name.into(), args, lends_first, is_operator: call.op_token.is_some() })
            }
        }
    }

    /// rhai hands over a copy of a constant.
    fn can_lend(&self, node: &Node) -> bool {
        match node.form {
            Form::Variable(id) => !self.tree.variable(id).constant,
            _ => matches!(node.form, Form::This),
        }
    }

    fn chain(&mut self, expr: &Expr) -> (Node, Vec<Link>) {
        let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = expr else { return (self.expression(expr), Vec::new()) };
        let mut links = Vec::new();
        let mut rest = Some(expr);
        while let Some(parent @ (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _))) = rest {
            let is_index = matches!(parent, Expr::Index(..));
            let (own, next) = match &pair.rhs {
                Expr::Dot(next, ..) | Expr::Index(next, ..) if !(is_index && flags.contains(ASTFlags::BREAK)) => {
                    (&next.lhs, Some(&pair.rhs))
                }
                last => (last, None),
            };
            let step = match own {
                Expr::Property(names, _) if !is_index => Step::Property(names.2.as_str().into()),
                Expr::MethodCall(call, _) if !is_index => Step::Method(call.name.as_str().into(), self.all(&call.args)),
                index => Step::Index(self.expression(index)),
            };
            links.push(Link { step, optional: flags.contains(ASTFlags::NEGATED), at: own.start_position() });
            rest = next;
        }
        self.facts.nodes += links.len();
        let root = self.expression(&first.lhs);
        self.note_method(&root, &links);
        (root, links)
    }

    /// The first method of a chain is the one that can change its root.
    fn note_method(&mut self, root: &Node, links: &[Link]) {
        let method = links.iter().enumerate().find_map(|(place, link)| match &link.step {
            Step::Method(name, args) => Some((place, name, args.len())),
            _ => None,
        });
        let Some((place, name, args)) = method else { return };
        let is_own = self.tree.overloads(name, args).next().is_some();
        if is_own || !library::only_reads(name, args + 1) {
            self.note_write(root);
        }
        if place == 0 && matches!(root.form, Form::This) {
            self.facts.passes_this |= is_own;
            self.facts.replaces_this |= !is_own && ["call", "take"].contains(&name.as_str());
        }
    }
}
