//! Makes a program from a seed. Most of its expressions have the sort that is wanted there, so that it runs a long way.

use super::phrases::{EXPRESSIONS, LITERALS, PREAMBLE, SORTS, STATEMENTS};
use rhai::packages::{Package, StandardPackage};
use rockery::engine::world::Dice;
use std::any::TypeId;
use std::sync::LazyLock;

/// Refused at load, or not the same from one call to the next.
const LEFT_OUT: [&str; 8] =
    ["get_fn_metadata_list", "sleep", "eval", "curry", "timestamp", "elapsed", "set_tag", "exit"];

/// Each of rhai's standard functions and properties, with the sorts of its parameters.
pub static LIBRARY: LazyLock<Vec<(String, Vec<char>)>> = LazyLock::new(|| {
    let sorts = [
        (TypeId::of::<i64>(), 'I'),
        (TypeId::of::<f64>(), 'F'),
        (TypeId::of::<bool>(), 'B'),
        (TypeId::of::<rhai::ImmutableString>(), 'T'),
        (TypeId::of::<char>(), 'C'),
        (TypeId::of::<rhai::Array>(), 'L'),
        (TypeId::of::<rhai::Map>(), 'M'),
        (TypeId::of::<std::ops::Range<i64>>(), 'R'),
        (TypeId::of::<std::ops::RangeInclusive<i64>>(), 'R'),
        (TypeId::of::<rhai::FnPtr>(), 'K'),
        (TypeId::of::<rhai::Blob>(), 'X'),
        (TypeId::of::<rhai::Dynamic>(), 'A'),
    ];
    let sort_of = |id: &TypeId| sorts.iter().find(|(own, _)| own == id).map(|(_, sort)| *sort);
    let mut engine = rhai::Engine::new_raw();
    engine.register_global_module(StandardPackage::new().as_shared_module());
    let signature = |function: rhai::FuncInfo| {
        let name = function.metadata.name.to_string();
        let is_callable = rhai::is_valid_function_name(name.trim_start_matches("get$"))
            && !LEFT_OUT.contains(&name.trim_start_matches("get$"));
        Some((name, function.metadata.param_types.iter().map(sort_of).collect::<Option<_>>().filter(|_| is_callable)?))
    };
    let mut all = engine.collect_fn_metadata(None, signature, true);
    all.sort();
    all
});

struct Generator {
    dice: Dice,
    text: String,
    /// The variables in view, each with its sort.
    variables: Vec<(String, char)>,
    declared: usize,
    depth: usize,
    in_loop: bool,
    /// How many of the program's own functions can be called.
    functions: usize,
    /// Programs take the library's functions in turn, so that a few thousand leave none out.
    next_in_library: usize,
}

pub fn program(seed: u64) -> String {
    let mut generator = Generator {
        dice: Dice::new(seed),
        text: PREAMBLE.into(),
        variables: Vec::new(),
        declared: 0,
        depth: 0,
        in_loop: false,
        functions: 0,
        next_in_library: seed as usize,
    };
    for number in 0..generator.below(3) {
        generator.function(&format!("own{number}(a, b)"), &[("a", 'I'), ("b", 'L')]);
        generator.functions += 1;
    }
    generator.function("tick()", &[]);
    generator.text
}

impl Generator {
    fn below(&mut self, count: usize) -> usize {
        self.dice.between(0, count as i64 - 1) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn one_of<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    fn any_sort(&mut self) -> char {
        SORTS.as_bytes()[self.below(SORTS.len())].into()
    }

    fn of_sort(&mut self, table: &[(char, &[&'static str])], sort: char) -> &'static str {
        self.one_of(table.iter().find(|(own, _)| *own == sort).unwrap().1)
    }

    fn function(&mut self, head: &str, params: &[(&str, char)]) {
        self.text += &format!("fn {head} {{\n");
        self.variables = params.iter().map(|(name, sort)| (name.to_string(), *sort)).collect();
        // A short one can be compiled in place of its calls.
        if !params.is_empty() && self.one_in(2) {
            self.depth = 2;
            self.phrase("if $B { return $I; }\na += b.len();\n$I\n}\n");
            self.depth = 0;
            return;
        }
        for sort in SORTS.chars() {
            let literal = self.of_sort(LITERALS, sort);
            let name = self.declare(sort);
            self.text += &format!("let {name} = {literal}; ");
        }
        self.phrase("\ntry { print($?); } catch (error) { report(error); }");
        for _ in 0..2 + self.below(8) {
            let is_tried = !self.one_in(6);
            self.text += if is_tried { "\ntry { " } else { "\n" };
            let in_view = self.variables.len();
            self.statement();
            if is_tried {
                self.variables.truncate(in_view);
                self.text += " } catch (error) { report(error); }";
            }
        }
        let shown: Vec<_> =
            self.variables.iter().filter(|(_, sort)| *sort != 'K').map(|(name, _)| name.as_str()).collect();
        self.text += &format!("\nprint([{}]);\n", shown.join(", "));
        self.phrase("$I\n}\n");
    }

    fn declare(&mut self, sort: char) -> String {
        self.declared += 1;
        self.variables.push((format!("v{}", self.declared), sort));
        format!("v{}", self.declared)
    }

    fn statement(&mut self) {
        match self.below(12) {
            0 | 1 => {
                let sort = self.any_sort();
                let start = self.text.len();
                self.expression(sort);
                // Now and then it takes the name of an earlier one.
                let earlier = self.variable(sort).filter(|_| self.one_in(4));
                let name = earlier.unwrap_or_else(|| self.declare(sort));
                self.text.insert_str(start, &format!("let {name} = "));
                self.text += ";";
            }
            2 if self.in_loop => {
                let leaving = self.one_of(&["if $B { break; }", "if $B { continue; }"]);
                self.phrase(leaving);
            }
            _ if self.depth > 3 => self.phrase("print($A);"),
            _ => {
                let phrase = self.one_of(STATEMENTS);
                self.phrase(phrase);
            }
        }
    }

    fn statements(&mut self) {
        let in_view = self.variables.len();
        for _ in 0..self.below(3) {
            self.text += "\n";
            self.statement();
        }
        self.variables.truncate(in_view);
    }

    fn variable(&mut self, sort: char) -> Option<String> {
        let fitting: Vec<_> =
            self.variables.iter().filter(|(_, own)| *own == sort).map(|(name, _)| name.clone()).collect();
        (!fitting.is_empty()).then(|| self.one_of(&fitting))
    }

    fn expression(&mut self, sort: char) {
        let wanted = sort;
        let sort = if sort == 'A' && !self.one_in(3) || self.one_in(70) { self.any_sort() } else { sort };
        // In rhai, `n += || n` is a data race before it is a wrong type.
        let is_stray_closure = sort == 'K' && !"AK".contains(wanted);
        if is_stray_closure || self.depth > 4 || self.below(5) < self.depth.min(3) {
            let sort = if sort == 'A' { self.any_sort() } else { sort };
            let variable = self.variable(sort).filter(|_| !self.one_in(3));
            let leaf = variable.unwrap_or_else(|| self.of_sort(LITERALS, sort).into());
            self.text += &if leaf.starts_with('-') { format!("({leaf})") } else { leaf };
            return;
        }
        let phrase = match self.below(24) {
            // rhai's optimiser would put a branch in the place of the whole, as a variable and with its line.
            0 => format!("(if vars.count == -7 || $B {{ ${sort} }} else {{$n${sort} }})"),
            1 => format!("(switch $I {{ 1 => ${sort}, 2..5 => ${sort}, _ => ${sort} }})"),
            2 | 3 if sort == 'I' && self.functions > 0 => {
                format!("{}own{}($I, $L)", self.one_of(&["", "this.", "me."]), self.below(self.functions))
            }
            _ => self.of_sort(EXPRESSIONS, sort).into(),
        };
        self.phrase(&if phrase.starts_with(['{', '#', '`']) { format!("({phrase})") } else { phrase });
    }

    /// A call of any of rhai's functions, with its first argument as a variable half of the time.
    fn library_call(&mut self) {
        let (name, sorts) = LIBRARY[self.next_in_library % LIBRARY.len()].clone();
        self.next_in_library += 101;
        let mut args: Vec<String> = sorts.iter().map(|sort| format!("${sort}")).collect();
        // A closure written out as JSON shows rhai's insides.
        if name == "to_json" {
            args[0] = "(#{ a: $I, b: [$F, $T, $B] })".into();
        }
        // rhai gives a mistake in JSON its line in that text, and not in the script.
        if name == "parse_json" {
            args[0] = "(#{ a: vars.count, b: [0.5, LIFE, true, ()] }).to_json()".into();
        }
        if let Some(first) = args.first_mut().filter(|first| *first != "$A" && self.one_in(2)) {
            *first = first.replacen('$', "@", usize::from(first.len() == 2));
        }
        let phrase = match (name.strip_prefix("get$"), args.split_first()) {
            (Some(property), _) => format!("{}.{property}", args[0]),
            (None, Some((first, others))) if self.one_in(2) => format!("{first}.{name}({})", others.join(", ")),
            _ => format!("{name}({})", args.join(", ")),
        };
        self.phrase(&phrase);
    }

    fn closure(&mut self, params: usize, result: char) {
        let (in_view, in_loop) = (self.variables.len(), std::mem::take(&mut self.in_loop));
        let names: Vec<_> = (0..params).map(|_| self.declare('I')).collect();
        self.text += &format!("|{}| ", names.join(", "));
        self.expression(result);
        self.variables.truncate(in_view);
        self.in_loop = in_loop;
    }

    fn phrase(&mut self, phrase: &str) {
        let in_view = self.variables.len();
        // They come into view with the phrase's next statement or block.
        let mut coming: Vec<(String, char)> = Vec::new();
        let mut own: Vec<String> = Vec::new();
        self.depth += 1;
        let mut letters = phrase.chars().peekable();
        while let Some(letter) = letters.next() {
            let is_code = |next: &char| {
                next.is_ascii_alphanumeric()
                    || "._;?".contains(*next)
                    || letter == '%' && "=<".contains(*next) && !own.is_empty()
            };
            let Some(code) = letters.next_if(|next| "$@%".contains(letter) && is_code(next)) else {
                self.text.push(letter);
                continue;
            };
            match (letter, code) {
                ('%', '=') => self.text += &own[own.len() - 1],
                ('%', '<') => self.text += &own[0],
                ('%', sort) => {
                    own.push(self.declare(sort));
                    self.text += &own[own.len() - 1];
                    coming.extend(self.variables.pop());
                }
                ('@', sort) => match self.variable(sort) {
                    Some(name) => self.text += &name,
                    None => self.text += "a",
                },
                (_, 'n') => {
                    let gap = self.one_of(&[" ", "\n"]);
                    self.text += gap;
                }
                (_, '?') => self.library_call(),
                (_, ';') => self.statements(),
                (_, '.' | '_') => {
                    self.variables.append(&mut coming);
                    let in_loop = std::mem::replace(&mut self.in_loop, code == '_');
                    self.in_loop |= in_loop;
                    // rhai's optimiser drops a block that does nothing, and with it the error in its condition.
                    self.phrase("{ vars.count += 1; $; }");
                    self.in_loop = in_loop;
                }
                (_, '1' | '2') => self.closure(code as usize - '0' as usize, letters.next().unwrap()),
                (_, sort) => self.expression(sort),
            }
        }
        self.depth -= 1;
        self.variables.truncate(in_view);
    }
}
