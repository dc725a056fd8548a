//! The build of a script, from its tokens: which brackets pair up, its functions, its variables and its calls.
//! Places are the numbers of tokens.

use super::tokens::{self, Class, Token};
use std::collections::HashMap;
use std::ops::Range;

/// A statement is looked through no further than this, so that a huge one costs little.
const FARTHEST: usize = 2000;

pub struct Outline<'a> {
    pub text: &'a str,
    /// Without the comments.
    pub tokens: Vec<Token>,
    partners: Vec<Option<usize>>,
    /// The open bracket that each lies in.
    parents: Vec<Option<usize>>,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// For each word that is a variable, which one.
    resolved: HashMap<usize, usize>,
}

pub struct Function {
    pub name: usize,
    pub parameters: Vec<usize>,
}

pub struct Variable {
    pub name: usize,
    pub visible: Range<usize>,
    /// The last token of what it is given, or of the list that it goes through.
    pub value_end: Option<usize>,
    /// It is a constant of the whole file.
    pub is_global: bool,
    pub uses: Vec<usize>,
}

/// A call, as seen from one of its arguments.
pub struct Call {
    pub name: usize,
    pub open: usize,
    /// What stands before the dot counts as the first argument.
    pub is_method: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let tokens: Vec<Token> = tokens::read(text).into_iter().filter(|token| token.class != Class::Comment).collect();
        let mut outline = Self {
            text,
            partners: vec![None; tokens.len()],
            parents: vec![None; tokens.len()],
            tokens,
            functions: Vec::new(),
            variables: Vec::new(),
            resolved: HashMap::new(),
        };
        outline.pair_brackets();
        for index in 0..outline.tokens.len() {
            outline.declare(index);
        }
        outline.resolve();
        outline
    }

    /// Empty where there is no token.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.text[token.span.clone()])
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.word(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, class: Class) -> bool {
        self.tokens.get(index).is_some_and(|token| token.class == class)
    }

    pub fn follows_a_dot(&self, index: usize) -> bool {
        [".", "?."].contains(&self.before(index))
    }

    pub fn partner(&self, index: usize) -> Option<usize> {
        *self.partners.get(index)?
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        *self.parents.get(index)?
    }

    /// What lies between the quotes of a text, or else all of a token.
    pub fn inner(&self, index: usize) -> Range<usize> {
        let (span, written) = (self.tokens[index].span.clone(), self.word(index));
        if !self.is(index, Class::Text) {
            return span;
        }
        let is_closed = written.len() > 1 && written.ends_with(&written[..1]);
        span.start + 1..span.end - usize::from(is_closed)
    }

    /// A `;` ends any round or square bracket that was left open, and a `fn` ends all.
    fn pair_brackets(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for index in 0..self.tokens.len() {
            let opener = match self.word(index) {
                ")" => Some('('),
                "]" => Some('['),
                "}" => Some('{'),
                ";" => {
                    while open.pop_if(|last| !self.word(*last).ends_with('{')).is_some() {}
                    None
                }
                "fn" => {
                    open.clear();
                    None
                }
                _ => None,
            };
            let depth = opener.and_then(|opener| {
                open.iter().enumerate().rev().take(8).find(|(_, own)| self.word(**own).ends_with(opener))
            });
            if let Some((depth, &partner)) = depth {
                self.partners[partner] = Some(index);
                self.partners[index] = Some(partner);
                open.truncate(depth);
            }
            self.parents[index] = open.last().copied();
            if self.is(index, Class::Open) {
                open.push(index);
            }
        }
    }

    /// The tokens from `start` on that lie in the same bracket, leaving out what lies deeper.
    fn siblings(&self, start: usize) -> impl Iterator<Item = usize> {
        let parent = self.parent(start);
        let next = |&index: &usize| Some(self.partner(index).filter(|&end| end > index).unwrap_or(index + 1));
        let stays = move |&index: &usize| index < self.tokens.len() && self.parents[index] == parent;
        std::iter::successors(Some(start), next).take_while(stays).take(FARTHEST)
    }

    /// Where a bracket ends: at its partner, or without one at the next function.
    fn end_of(&self, open: Option<usize>) -> usize {
        let mut rest = open.map_or(0..0, |open| open..self.tokens.len().min(open + FARTHEST));
        let end = open.and_then(|open| self.partner(open)).or_else(|| rest.find(|&index| self.word(index) == "fn"));
        end.unwrap_or(self.tokens.len())
    }

    /// The first of these signs after `index` in its bracket, or else the bracket's end.
    fn next_of(&self, index: usize, signs: &[&str]) -> usize {
        let found = self.siblings(index).skip(1).find(|&next| signs.contains(&self.word(next)));
        found.unwrap_or_else(|| self.end_of(self.parent(index)))
    }

    /// `a, b, c` from `first` on.
    fn listed(&self, first: usize) -> Vec<usize> {
        let names = (first..).step_by(2).take_while(|&index| self.is(index, Class::Word));
        names.take_while(|&index| index == first || self.before(index) == ",").collect()
    }

    fn block_after(&self, index: usize) -> Range<usize> {
        let open = self.next_of(index, &["{"]);
        open..if self.word(open) == "{" { self.end_of(Some(open)) } else { open }
    }

    fn add(&mut self, names: &[usize], visible: Range<usize>, value_end: Option<usize>) {
        for (place, &name) in names.iter().enumerate() {
            let is_global = self.parent(name).is_none() && self.before(name) == "const";
            let visible = if is_global { 0..self.tokens.len() } else { visible.clone() };
            let value_end = value_end.filter(|_| place == 0);
            self.variables.push(Variable { name, visible, value_end, is_global, uses: Vec::new() });
        }
    }

    fn declare(&mut self, index: usize) {
        let in_brackets = self.word(index + 1) == "(";
        match self.word(index) {
            "fn" => {
                let name = if self.word(index + 2) == "." { index + 3 } else { index + 1 };
                let parameters = if self.word(name + 1) == "(" { self.listed(name + 2) } else { Vec::new() };
                self.add(&parameters, self.block_after(index), None);
                self.functions.extend(self.is(name, Class::Word).then_some(Function { name, parameters }));
            }
            "let" | "const" if self.is(index + 1, Class::Word) => {
                let end = self.next_of(index, &[";"]);
                let value_end = (self.word(index + 2) == "=").then_some(end - 1);
                self.add(&[index + 1], end..self.end_of(self.parent(index)), value_end);
            }
            "for" => {
                let body = self.block_after(index);
                self.add(&self.listed(index + 1 + usize::from(in_brackets)), body.clone(), Some(body.start - 1));
            }
            "catch" if in_brackets => self.add(&self.listed(index + 2), self.block_after(index), None),
            "|" if ["(", "[", "{", ",", "=", ":", "=>", ";", "return"].contains(&self.before(index)) => {
                let names = self.listed(index + 1);
                if let Some(bar) = names.last().map(|last| last + 1).filter(|&bar| self.word(bar) == "|") {
                    // In `list.map(|item| …)` and its like, the first parameter is an item of the list.
                    let list = self.call_around(index).filter(|call| call.is_method).map(|call| call.name - 2);
                    self.add(&names, bar..self.next_of(bar, &[",", ";"]), list);
                }
            }
            _ => {}
        }
    }

    pub fn is_map_key(&self, index: usize) -> bool {
        self.parent(index).is_some_and(|open| self.word(open) == "#{") && ["#{", ","].contains(&self.before(index))
    }

    fn resolve(&mut self) {
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (number, variable) in self.variables.iter().enumerate() {
            by_name.entry(self.word(variable.name)).or_default().push(number);
            self.resolved.insert(variable.name, number);
        }
        for index in 0..self.tokens.len() {
            let is_bare = !self.follows_a_dot(index)
                && !["::", "fn"].contains(&self.before(index))
                && !["(", "::"].contains(&self.word(index + 1))
                && !self.is_map_key(index);
            let Some(alike) = by_name.get(self.word(index)).filter(|_| is_bare && !self.resolved.contains_key(&index))
            else {
                continue;
            };
            let visible = alike.iter().filter(|&&number| self.variables[number].visible.contains(&index));
            if let Some(&number) = visible.max_by_key(|&&number| self.variables[number].visible.start) {
                self.variables[number].uses.push(index);
                self.resolved.insert(index, number);
            }
        }
    }

    pub fn variable(&self, index: usize) -> Option<&Variable> {
        Some(&self.variables[*self.resolved.get(&index)?])
    }

    pub fn functions_named(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(move |function| self.word(function.name) == name)
    }

    pub fn call_opened_by(&self, open: usize) -> Option<Call> {
        let name = open.checked_sub(1).filter(|&name| self.word(open) == "(" && self.is(name, Class::Word))?;
        let is_method = self.follows_a_dot(name) && name >= 2;
        (self.before(name) != "fn").then_some(Call { name, open, is_method })
    }

    pub fn call_around(&self, index: usize) -> Option<Call> {
        self.call_opened_by(self.parent(index)?)
    }

    /// The first token of each argument in the brackets.
    pub fn arguments(&self, call: &Call) -> Vec<usize> {
        let inside = self.siblings(call.open + 1).filter(|&index| self.parent(index) == Some(call.open));
        inside.filter(|&index| index == call.open + 1 || self.before(index) == ",").collect()
    }

    /// Which of the arguments in the brackets is being written at a byte of the text.
    pub fn argument_at(&self, call: &Call, byte: usize) -> usize {
        let inside = self.siblings(call.open + 1).filter(|&index| self.parent(index) == Some(call.open));
        let commas = inside.filter(|&index| self.word(index) == "," && self.tokens[index].span.start < byte);
        // Those between a closure's parameters part no arguments.
        commas.filter(|&comma| self.variable(comma + 1).is_none_or(|variable| variable.name != comma + 1)).count()
    }

    /// The last token of a chain such as `this.target.kind` that begins at `start`.
    pub fn chain_end(&self, start: usize) -> usize {
        let mut end = start;
        loop {
            end = match self.word(end + 1) {
                "." | "?." | "::" => end + 2,
                "(" | "[" if let Some(close) = self.partner(end + 1) => close,
                _ => return end,
            };
        }
    }

    /// The comment on the lines just above a token.
    pub fn comment_above(&self, index: usize) -> String {
        let above = self.text[..self.tokens[index].span.start].rsplit('\n').skip(1);
        let mut lines: Vec<&str> = above.map_while(|line| line.trim_start().strip_prefix("//")).collect();
        lines.reverse();
        lines.iter().map(|line| line.trim_start_matches('/').trim()).collect::<Vec<_>>().join(" ")
    }

    pub fn signature(&self, function: &Function) -> String {
        let parameters: Vec<&str> = function.parameters.iter().map(|&parameter| self.word(parameter)).collect();
        format!("{}({})", self.word(function.name), parameters.join(", "))
    }

    /// The line that a token stands on.
    pub fn line_of(&self, index: usize) -> &'a str {
        let start = self.text[..self.tokens[index].span.start].rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or("").trim()
    }
}
