//! What the generator builds its programs from.
//!
//! In a phrase, `$I` is any expression of that sort and `@I` a variable of it. `$.` is a block, `$;` some statements,
//! `$_` the body of a loop, and `$n` a line break or a space. `$1I` is a closure of one parameter that gives a whole
//! number, and `%I` declares a variable that is in view for the rest of the phrase.

/// I: whole, F: float, B: flag, T: text, C: character, L: list of whole numbers, N: nested list, M: map, R: range,
/// K: closure of one parameter, O: object, D: direction, X: blob, A: any of those.
pub const SORTS: &str = "IFBTCLNMRKODX";

#[rustfmt::skip]
pub const LITERALS: &[(char, &[&str])] = &[
    ('I', &["0", "1", "2", "3", "-1", "-2", "7", "10", "1", "2", "0", "64", "LIMIT", "tools::SIZE", "9223372036854775807"]),
    ('F', &["0.0", "0.5", "-1.5", "2.0", "0.1", "0.2", "0.3", "1e-20", "1e300", "-0.0", "3.0", "RATE", "100.25"]),
    ('B', &["true", "false"]),
    ('T', &["\"\"", "\"a\"", "\"b\"", "\"a,b,,c\"", "\"12\"", "\" héllo ❤ \"", "\"a rather long piece of text\"", "\"abs\"", "LIFE"]),
    ('C', &["'a'", "','", "'é'", "'Z'"]),
    ('L', &["[]", "[1]", "[3, 1, 2]", "[5, 5, 0, -4, 9, 2]", "[1, 1, 2, 2, 1]", "PRIMES"]),
    ('N', &["[[1, 2], [3, 4]]", "[[], [7]]", "[1, 2.0, \"a\", 'a', (), true]", "[#{ a: 1, b: [2] }, #{ a: 0, b: [] }]", "[\"b\", \"a\"]", "[2.5, 0.5]"]),
    ('M', &["#{}", "#{ a: 1, b: 2 }", "#{ b: [1, 2], a: #{ a: 5 } }", "#{ j: 1, i: 2, h: 3, g: 4, f: 5, e: 6, d: 7, b: 8, a: 9 }", "COSTS"]),
    ('R', &["(0..3)", "(1..=2)", "(2..0)", "(-2..2)"]),
    ('K', &["(|x| x)", "Fn(\"double\")", "double", "Fn(\"abs\")", "(|x| [x])"]),
    ('O', &["me", "cell(\"left\")", "at(1, 1)", "cell([1, 0])", "nearest(\"ball\")", "find(\"ball\")[1]", "at(-1, 0)"]),
    ('D', &["\"up\"", "\"left\"", "\"down_right\"", "\"here\"", "\"right\"", "\"down\"", "\"up_left\"", "\"up_right\"", "\"down_left\""]),
    ('X', &["blob(3, 65)", "blob()", "\"ab\".to_blob()"]),
];

#[rustfmt::skip]
pub const EXPRESSIONS: &[(char, &[&str])] = &[
    ('I', &[
        "($I +$n$I)", "($I - $I)", "($I * $I)", "($I$n/ $I)", "($I % $I)", "($I ** 2)", "($I ** $I)", "($I & $I)", "($I | $I)", "($I ^ $I)",
        "($I << $I)", "($I >> $I)", "(-@I)", "(+@I)", "$L.len()", "@L.len", "$T.len", "$T.len()", "$M.len()", "@L[$I]", "$L[0]", "@L[-1]",
        "@N[0][$I]", "($M.a ?? $I)", "(@M[$T] ?? 0)", "(@M?.b?[0] ?? 4)", "abs($I)", "max($I, $I)", "$I.min($I)", "$F.to_int()", "sign($F)",
        "(@L.pop() ?? 0)", "(@L.shift() ?? 1)", "(pop(@L) ?? 2)", "double($I)", "tools::twice($I)", "tools::sum($L)", "factorial($I % 6)",
        "$K.call($I)", "call($K, $I + 0)", "$L.reduce($2I, 0)", "$L.reduce_rev(|total, item, place| total + item * place, $I)", "$L.index_of($I)",
        "$L.index_of($1B)", "$N.index_of($T)", "@I.bumped()", "$I.kind_name().len", "$D.dx()", "dy($D)", "me.n", "$O.n", "this.n", "me.x.to_int()",
        "$O.column", "vars.count", "settings.size", "me.weight", "get_field($D, \"n\")", "count(\"ball\")", "roll(1, 6)", "me.list.len()",
        "(vars.items[0] ?? 0)", "(send($O, \"answer\", $I) ?? 0)", "$I[0..4]", "$C.to_int()", "(me.list.pop() ?? 0).abs()", "$X.len",
        "{ @I += 1; @I }", "(loop { break $I; })", "(for %I in 0..3 { if $B { break $I; } } ?? 5)", "$L$n.filter($1B)$n.len()",
    ]),
    ('F', &[
        "($F + $F)", "($F - $I)", "($I * $F)", "($F / $F)", "($F % $F)", "($F ** 2)", "($F ** $F)", "($I ** $F)", "(-@F)", "$I.to_float()", "sqrt($F)",
        "$F.floor()", "$F.round", "$F.fraction", "max($I, $F)", "min($F, $F)", "abs($F)", "sin($F)", "atan($F, $F)", "hypot($F, $F)", "PI()", "me.speed",
        "vars.rate", "nearest(\"ball\").x", "roll(0.0, 1.0)",
    ]),
    ('B', &[
        "($I < $I)", "($I <= $F)", "($F > $F)", "($F >= $F)", "($F == $F)", "($F != $I)", "($I == $I)", "($A == $A)", "($A != $A)", "($A < $A)",
        "($T < $T)", "($T == $C)", "($B &&$n$B)", "($B || $B)", "($B && $B || $B)", "(!$B)", "(!($I < $I))", "($B & $B)", "($B | $B)", "($B ^ $B)",
        "($I in $L)", "($A in $N)", "($I !in $L)", "($T in $M)", "($T in $T)", "($I in $I..$I)", "($I in 0..=$I)", "($A in $R)", "$L.is_empty()",
        "$L.some($1B)", "$L.all($1B)", "$I.is_odd", "($L == $L)", "($N == $N)", "($M == $M)", "($O == $O)", "($O != ())", "is($D, \"rock\")",
        "is([$I % 2, $I % 2], \"floor\")", "$O.is(\"rock\")", "next_to(\"rock\")", "inside($D)", "exists($A)", "chance(0.5)", "me.on", "step($D)",
        "has($O, \"n\")", "is_def_var(\"v1\")", "is_def_fn(\"double\", $I)", "tools::is_small($I)",
    ]),
    ('T', &[
        "($T + $T)", "($T + $A)", "($A + $T)", "`${[$A, me][0]}`", "`a${$I}b${$F}${$T}`", "$A.to_string()", "$A.to_debug()", "type_of($A)", "$A.type_of()",
        "$T.to_upper()", "$T.sub_string($I, $I)", "(@T[$R] + \"\")", "#{ a: $L, b: $T }.to_json()", "me.kind", "me.word", "$A.kind_name()", "vars.word",
    ]),
    ('C', &["$T[0]", "@T[$I]", "$C.to_upper()"]),
    ('L', &[
        "[$I, $I]", "[@I, $I, @I]", "($L + $L)", "$L.map($1I)", "$L.map(|| this * 2)", "$L.map(|item, place| item + place)", "$L.map($K)", "$L.filter($1B)",
        "filter(@L, $1B)", "$L.extract($I)", "$L.extract($I, $I)", "@L.drain($1B)", "@L.retain($1B)", "@L.split($I)", "$L.order($2I)", "$L.order()",
        "$L.zip($L, $2I)", "$L.map(\"double\")", "me.list", "vars.items", "shuffled($L)", "take(@L) + []", "$M.values().filter(|v| type_of(v) == \"i64\")",
    ]),
    ('N', &["[$L, $L]", "[$A, $A]", "$M.keys()", "$M.values()", "$T.split(\",\")", "$T.to_chars()", "$L.map($1A)", "find(\"ball\")", "gather(\"offer\", $I)", "[$M, $M]"]),
    ('M', &[
        "#{ a: $I, b: $L }", "#{ b: $A, a: $I, \"c d\": $T }", "($M + $M)", "$M.filter(|key, value| key != $T)", "$M.map(|key| [key, this])",
        "@M.drain(|key| key < $T)", "@M.retain(|key, value| $B)", "#{ n: $I, step: || { this.n += 1; this.n } }", "me.table",
    ]),
    ('R', &["($I % 4..$I % 5)", "(0..=$I % 4)"]),
    ('K', &["($1I)", "($1A)", "(|x| { @I += 1; x })"]),
    ('D', &["$D.turn_left()", "turn_right($D)", "opposite($D)", "me.way"]),
    ('O', &["cell($D)", "at($I % 4, $I % 3)", "at($F % 3.0, 1)"]),
    ('X', &["($X + $X)"]),
    ('A', &["()", "$N[$I]", "@N[0]", "@M.b", "$M.get($T)", "$L.get($I)", "$L.find($1B)", "$L.find_map($1A)", "pick($N)", "@M.step()", "$A.call(|| this)", "[$K, $K].extract(0..1)[0].call($I)", "type_of($K)", "$?", "$?", "$?", "$?"]),
];

#[rustfmt::skip]
pub const STATEMENTS: &[&str] = &[
    "print($A);", "print($A);", "print($?);", "print($?);", "if vars.count > 1 { } else { }", "for unused in 0..3 { }", "print([3, 0].map(\"max\"));", "debug($A);", "@I = $I;", "@I += $I;", "@I -= $I;", "@I *= 2;", "@I /= $I;", "@I %= $I;",
    "@I <<= 1;", "@I |= $I;", "@I **= 2;", "@F += $I;", "@F *= $F;", "@B &= $B;", "{ let added = $A; @T += added; }", "@T += $T;", "@T -= $T;", "@L += $I;", "@L += $L;",
    "@M += $M;", "@L = $L;", "@N = $N;", "@T = $T;", "@K = $K;", "@L[$I] = $I;", "@L[0] += $I;", "@N[0][0] = $I;", "@N[$I] += $A;", "@N[0].a = $A;",
    "@N[0].b.push($I);", "@M.a = $I;", "@M[$T] = $A;", "@M.a += 1;", "@M.b[0] = $I;", "@M.b.push($I);", "@M.z.y = 1;", "@M.a?.a = 3;", "@T[0] = $C;",
    "@T[0..1] = $T;", "@I[1] = $B;", "@X[0] = 66;", "@L.push($I);", "push(@L, $I);", "@N.push($A);", "@L.insert($I, $I);", "@L.remove($I);", "@L.append($L);",
    "@L.set($I, $I);", "@M.set($T, $A);", "@M.remove($T);", "@L.reverse();", "@L.sort();", "@N.sort();", "@L.sort($2I);", "@L.sort(|a, b| a < b);",
    "@L.sort(|a, b| a * 0.5 - b);", "@L.dedup();", "@L.dedup($2B);", "@L.truncate($I);", "@L.pad($I % 9, $I);", "@L.clear();", "@T.replace($T, $T);",
    "@T.trim();", "@T.pad($I % 30, $T);", "@L.for_each(|| this += 1);", "@L.for_each(|place| { this *= place; });", "@L.grow($I);", "@N[0].grow($I);",
    "@I.call(|by| { this += by; }, $I);", "if $B $.", "if $B $. else $.", "if $B $. else if $B $. else $.", "if $A $.",
    "for %I in 0..$I % 4 $_", "for %I in -1..=1 $_", "for %I in $L $_", "for (%A, %I) in $N $_", "for %C in $T $_", "for %I in $R $_",
    "for %I in range($I % 5, $I % 5, $I) $_", "for %F in range(0.0, 1.0, 0.4) $_", "for %T in $M.keys() $_", "for %O in find(\"ball\") $_",
    "for %B in $I.bits(0, 3) $_", "for %A in $A $_", "for %D in [\"up\", \"left\"] $_",
    "{ let rounds = 0; while { rounds += 1; rounds < 3 } && $B $_ }", "{ let rounds = 0; loop { rounds += 1; if rounds > 2 { break; } $_ } }",
    "{ let rounds = 0; do { rounds += 1; if rounds > 3 { break; } $_ } until $B; }", "{ let rounds = 0; do { rounds += 1; $; } while rounds < 2; }",
    "switch $I { 0 => $. 1 | 2 if $B => $. 3..9 => $. _ => $. }", "switch $A { \"a\" | 'a' => $. [1] => $. () => $. 2.0 => $. 1 => $. 0..99 if $B => $. }",
    "try $. catch { $; }", "try { $; throw $A; } catch (error) { if type_of(error) == \"map\" { report(error); } else { print(error); } }", "try { try { $; print(1 / $I); } catch { throw; } } catch (error) { report(error); }",
    "if $B && $B && $B { return $I; }", "if $B && $B && $B { throw $T; }", "{ const %c = $L; print(%=.len() + %=[0]); }",
    "{ let %L = $L; let %I = $I; %< = %< + %=; }",
    "me.n = $I;", "me.n += $I;", "this.n -= 1;", "@O.n = $I;", "me.speed = $F;", "me.speed *= $I;", "me.speed = $I;", "me.on = $B;", "me.word = $T;", "me.word += $C;",
    "me.way = $D;", "me.list = $L;", "me.list.push($I);", "me.list[0] = $I;", "me.list.grow(1);", "me.list.sort();", "me.table = #{ a: $I };", "me.table.a += 1;",
    "vars.count += $I;", "vars.rate = $F;", "vars.word = $T;", "vars.items.push($I);", "vars.items[0] += 1;", "{ let all = vars; all.count = $I; }",
    "{ let ball = nearest(\"ball\"); ball.x += $I % 3; ball.y = $F % 4.0; ball.n += 1; }", "put($D, \"rock\", #{ n: $I });", "post($O, \"answer\", $I);",
    "add_var(\"count\", $I);", "count_down(\"n\");", "say($A);", "this.mark($I);", "tools::mark($I);",
];

/// What every program has, besides its own functions.
pub const PREAMBLE: &str = r#"const LIMIT = 2 + 3;
  const RATE = sqrt(2.25);
const LIFE = "❤️";
const PRIMES = [2, 3, LIMIT];
const COSTS = #{ a: 4, b: [tools::SIZE] };
fn double(x) { x * 2 }
fn factorial(n) { if n <= 1 { 1 } else { n * factorial(n - 1) } }
fn bumped() { this += 1; this }
fn grow(by) { this.push(by); }
fn mark(by) { this.n = by; }
fn int.kind_name() { "whole" }
fn "array".kind_name() { "list" }
fn kind_name() { "other" }
fn answer(n) { this.n + n % 5 }
// rhai gives a data race no line.
fn summary(error) { if "Data race" in error.message { "race" } else { [error.error, error.line] } }
fn report(error) { print(if type_of(error) == "map" && "message" in error { summary(error) } else { error }); }
"#;

pub const MODULE: &str = "const SIZE = 4;
fn twice(n) {
    n + n
}
fn sum(list) { let total = 0; for item in list { total += item; } total }
fn is_small(n) { if n < 0 { return false; } n < SIZE }
fn mark(n) { this.n = n; }
fn offer(n) { if n > 0 { [n, this] } }
";

pub const THEME: &str = r#"format = 1
modules.tools = "tools.rhai"
layers.ground = { default = "floor", outside = "rock" }
settings.size = 3
vars = { count = 0, rate = 0.5, word = "", items = [1, 2] }
kinds.floor = { glyph = ".", state.n = 0 }
kinds.rock = { glyph = "R", state.n = 1 }
kinds.ball = { glyph = "o", actor = true, state.n = 2 }

[kinds.robot]
glyph = "X"
script = "robot.rhai"
tuning.weight = 5

[kinds.robot.state]
n = 0
speed = 1.0
on = false
word = "w"
way = { default = "up", choices = ["up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left", "here"] }
list = [4, 2]
table = { type = "table", default = { a = 1 } }
"#;

pub const LEVEL: &str = "format = 1\ntheme = \"a\"\nmap.ground = '''\nR..o\n.XR.\no...\n'''\n";
