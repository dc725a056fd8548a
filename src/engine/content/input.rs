//! One tick's input, and input text: one word for each tick.

use super::theme::Theme;
use super::value::Text;
use crate::engine::limits;
use crate::engine::problem::unknown;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The action that answers a question.
const CHOOSE: &str = "choose";

/// One action of one player, during one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub action: Text,
    /// From 1.
    pub player: u8,
    pub args: Vec<i64>,
}

/// The actions held during one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input(Option<Arc<Vec<Press>>>);

/// What is wrong with input text, and where in it.
#[derive(Debug)]
pub struct InputError {
    pub span: Range<usize>,
    pub message: String,
}

impl FromIterator<Press> for Input {
    fn from_iter<T: IntoIterator<Item = Press>>(presses: T) -> Self {
        let presses: Vec<Press> = presses.into_iter().collect();
        Self((!presses.is_empty()).then(|| Arc::new(presses)))
    }
}

impl Input {
    pub fn presses(&self) -> &[Press] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn find(&self, action: &str, player: u8) -> Option<&Press> {
        self.presses().iter().find(|press| press.player == player && press.action == action)
    }

    /// The answer to a question, from 0.
    pub fn choosing(choice: usize) -> Self {
        [Press { args: vec![choice as i64], ..Press::new(CHOOSE, 1) }].into_iter().collect()
    }

    /// The answer that any player gives.
    pub fn choice(&self) -> Option<usize> {
        self.presses().iter().find_map(|press| match press.args[..] {
            [choice] if press.action == CHOOSE => choice.try_into().ok(),
            _ => None,
        })
    }

    /// Reads one word without a repeat, such as `fire+p2.left` or `shoot(120,-40)`.
    pub fn parse(word: &str, theme: &Theme) -> Result<Self, String> {
        if word == "." {
            return Ok(Self::default());
        }
        split_outside_brackets(word, |c| c == '+', true)
            .into_iter()
            .map(|part| Press::parse(&word[part], theme))
            .collect()
    }
}

impl Press {
    pub fn new(action: impl Into<Text>, player: u8) -> Self {
        Self { action: action.into(), player, args: Vec::new() }
    }

    fn parse(text: &str, theme: &Theme) -> Result<Self, String> {
        if text.is_empty() {
            return Err("an action is missing here; write `fire+left`, or `.` for no input".into());
        }
        let (head, args) = match text.split_once('(') {
            Some((head, rest)) => (head, rest.strip_suffix(')').ok_or(format!("`{text}` should end with `)`"))?),
            None => (text, ""),
        };
        let (player, name) = split_player(head);
        if !(1..=theme.players).contains(&player) {
            return Err(format!("theme `{}` has no player {player}", theme.id));
        }
        let own = theme.actions.get(name).map(|action| action.args.join(","));
        // A theme's own `choose` keeps its meaning, and answers questions only if it has some.
        let is_answer = name == CHOOSE && (own.is_none() || theme.uses.ask && !args.is_empty() && !args.contains(','));
        let wanted = if is_answer { Some("N".into()) } else { own };
        let known = || theme.actions.keys().map(String::as_str).chain(theme.uses.ask.then_some(CHOOSE));
        let wanted = wanted.ok_or_else(|| unknown("action", name, known()))?;
        let number = |arg: &str| arg.trim().parse().map_err(|_| format!("`{arg}` is not a whole number"));
        let args: Vec<i64> =
            if args.is_empty() { Vec::new() } else { args.split(',').map(number).collect::<Result<_, _>>()? };
        match (args.len() == wanted.split_terminator(',').count(), wanted.is_empty()) {
            (true, _) => Ok(Self { action: name.into(), player, args }),
            (false, true) => Err(format!("`{name}` takes no arguments")),
            (false, false) => Err(format!("write this as `{name}({wanted})`")),
        }
    }
}

/// Reads `p2.left`, or `left` as player 1's.
pub fn split_player(word: &str) -> (u8, &str) {
    let prefixed = word.strip_prefix('p').and_then(|rest| rest.split_once('.'));
    prefixed.and_then(|(number, name)| Some((number.parse().ok()?, name))).unwrap_or((1, word))
}

fn split_outside_brackets(text: &str, separates: impl Fn(char) -> bool, keep_empty: bool) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut open = false;
    for (index, c) in text.char_indices() {
        open = (open || c == '(') && c != ')' && c != '\n';
        if !open && separates(c) {
            parts.push(start..index);
            start = index + c.len_utf8();
        }
    }
    parts.push(start..text.len());
    parts.retain(|part| keep_empty || !part.is_empty());
    parts
}

pub fn parse_text(text: &str, theme: &Theme) -> Result<Vec<Input>, InputError> {
    let mut inputs = Vec::new();
    for span in split_outside_brackets(text, char::is_whitespace, false) {
        let failed = |message: String| InputError { span: span.clone(), message };
        let (word, times) = text[span.clone()].split_once('*').unwrap_or((&text[span.clone()], "1"));
        let times: usize = times.parse().map_err(|_| failed(format!("`{times}` is not a count; write `{word}*3`")))?;
        if times > limits::INPUT_TICKS - inputs.len() {
            return Err(failed(format!("this input is over the limit of {} ticks", limits::INPUT_TICKS)));
        }
        inputs.extend(std::iter::repeat_n(Input::parse(word, theme).map_err(failed)?, times));
    }
    Ok(inputs)
}

/// The words for these ticks, with repeats folded.
pub fn words(inputs: &[Input]) -> Vec<String> {
    let word = |run: &[Input]| if run.len() == 1 { run[0].to_string() } else { format!("{}*{}", run[0], run.len()) };
    inputs.chunk_by(|a, b| a == b).map(word).collect()
}

/// Input text in lines of a readable length, each with its line end.
pub fn to_lines(inputs: &[Input]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words(inputs) {
        match lines.last_mut().filter(|line| line.len() + word.len() < 100) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return write!(f, ".");
        }
        for (index, press) in self.presses().iter().enumerate() {
            let player = if press.player == 1 { String::new() } else { format!("p{}.", press.player) };
            write!(f, "{}{player}{}", if index == 0 { "" } else { "+" }, press.action)?;
            if !press.args.is_empty() {
                write!(f, "({})", press.args.iter().map(i64::to_string).collect::<Vec<_>>().join(","))?;
            }
        }
        Ok(())
    }
}
