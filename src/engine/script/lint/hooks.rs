//! Checks a script's functions as such: hooks that would never be called, and names that hide the engine's.

use super::Lint;
use crate::engine::content::text::counted;
use crate::engine::problem::At;
use crate::engine::script::api;
use crate::engine::script::library::engine::FUNCTIONS as STANDARD;
use crate::engine::script::rules::{HOOKS, Hook};

const OF_KINDS: [&str; 4] = ["tick", "draw", "draw_cell", "fire"];
const OF_SOLVER: [&str; 3] = ["progress", "hopeless", "timed"];
/// In a comment just above a function, this takes its warning away.
const MEANT: &str = "on purpose";
/// A script that has more than so many functions is not looked through.
const MOST_FUNCTIONS: usize = 500;

impl Lint<'_> {
    fn definition(&self, name: &str) -> At {
        let text = &self.script.source.text;
        let is_whole = |start: &usize| text[start + 3 + name.len()..].trim_start().starts_with('(');
        let start = text.match_indices(&format!("fn {name}")).map(|(start, _)| start).find(is_whole);
        At { source: self.script.source.clone(), span: start.map_or(0..0, |start| start + 3..start + 3 + name.len()) }
    }

    fn is_game(&self) -> bool {
        self.rules.game == Some(self.number)
    }

    /// Hooks with the wrong parameters. The names after `stats` are younger than some scripts, which may use them freely.
    pub(super) fn hooks(&self) {
        let tree = &self.script.parsed.tree;
        let is_hook = |name: &str| self.is_game() || (!self.kinds.is_empty() && ["tick", "draw"].contains(&name));
        for (name, params) in HOOKS[..=Hook::Stats as usize].iter().filter(|(name, _)| is_hook(name)) {
            let counts: Vec<usize> = tree.all_named(name).iter().map(|&own| tree.functions[own].params.len()).collect();
            if !counts.is_empty() && !counts.contains(&params.len()) {
                let message = format!("the engine calls this hook as `fn {name}({})`", params.join(", "));
                self.problems.error(&self.definition(name), message);
            }
        }
    }

    pub(super) fn idle_functions(&self) {
        for (name, params) in super::signatures(&self.script.parsed.tree).take(MOST_FUNCTIONS) {
            if let Some(why) = self.hiding(name, params).or_else(|| self.why_never_called(name, params)) {
                let at = self.definition(name);
                let line_above = at.source.text[..at.span.start].rsplit('\n').nth(1).unwrap_or("");
                if !line_above.to_lowercase().contains(MEANT) {
                    self.problems.warn(&at, why);
                }
            }
        }
    }

    fn hiding(&self, name: &str, params: usize) -> Option<String> {
        let is_standard = STANDARD.get(name).is_some_and(|counts| counts.contains(&params));
        (is_standard || api::taking(name, params).is_some()).then(|| {
            format!("this function hides the built-in `{name}` in this file; rename it, or write `// {MEANT}` above it")
        })
    }

    /// A module's functions are on offer to other themes too, so they need no caller.
    fn why_never_called(&self, name: &str, params: usize) -> Option<String> {
        let calls = &self.rules.calls;
        if self.rules.modules.contains(&self.number) || calls.is_called(name) {
            return None;
        }
        let has = |actor: bool| self.kinds.iter().any(|kind| kind.actor == actor);
        let is_games_hook = HOOKS.iter().any(|(hook, _)| *hook == name) && !name.starts_with("draw");
        let sent_with = calls.sent.iter().filter(|(hook, _)| hook == name).map(|(_, args)| *args).min();
        let advice = match name {
            _ if calls.sent.contains(&(name.into(), params)) => return None,
            _ if self.is_game() && is_games_hook => return None,
            _ if self.rules.solver == Some(self.number) && OF_SOLVER.contains(&name) => return None,
            "draw" | "fire" if has(true) => return None,
            "draw_cell" if has(false) && params == 0 => return None,
            "tick" if self.kinds.is_empty() || self.kinds.iter().any(|kind| self.rules.gives_turns(kind.actor)) => {
                return None;
            }
            "tick" if has(true) => "add `act_actors();` to the game script's `tick`".into(),
            "tick" => format!(
                "add `scan(\"{}\");` to the game script's `tick`",
                self.rules.theme.layers.get(self.kinds[0].layer)?.name
            ),
            "draw" if has(false) => "a cell draws itself in `fn draw_cell()`".into(),
            "draw_cell" if has(true) => "an actor draws itself in `fn draw()`".into(),
            "draw" | "draw_cell" if self.is_game() => "the game script draws in `fn overlay()`".into(),
            _ if self.script.parsed.tree.all_named(name).len() > 1 && sent_with.is_some() => return None,
            _ if let Some(args) = sent_with.filter(|_| !calls.sends_any) => {
                format!("it is sent with {}, and takes {params}", counted(args, "argument"))
            }
            _ if is_games_hook && sent_with.is_none() => "this hook belongs in the game script".into(),
            _ if calls.mentions(name) => return None,
            _ if let Some(hook) = self.hook_like(name) => format!("did you mean `{hook}`?"),
            _ if calls.sends_any => return None,
            _ => "call it, `send` it, or take it out".into(),
        };
        Some(format!("nothing calls `{name}`; {advice}"))
    }

    /// A hook that the script lacks, and for which the name could be a slip.
    fn hook_like(&self, name: &str) -> Option<&str> {
        let engines = HOOKS.iter().map(|(hook, _)| *hook).filter(|hook| self.is_game() || OF_KINDS.contains(hook));
        let known = engines.chain(self.rules.calls.sent.iter().take(MOST_FUNCTIONS).map(|(hook, _)| hook.as_str()));
        let is_close = |hook: &&str| {
            hook.len().abs_diff(name.len()) <= 2
                && name.len() <= 40
                && strsim::damerau_levenshtein(&name.to_lowercase(), hook) <= 1 + hook.len() / 8
        };
        known.filter(is_close).filter(|hook| self.script.parsed.tree.all_named(hook).is_empty()).min()
    }
}
