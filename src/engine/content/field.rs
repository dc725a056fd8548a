//! The declaration of a setting, tuning value, state field or var, and checking values against it.

use super::node::{Data, Node};
use super::picture::{Colour, parse_colour};
use super::stable_hash::{self, StableHash};
use super::text;
use super::value::{Handle, Text, Value};
use crate::engine::limits;
use crate::engine::problem::{At, Problems, suggest, unknown};

/// What a field holds.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldType {
    Bool,
    Int,
    Float,
    Text,
    /// Text that names one of the theme's kinds, sprites or sounds; empty for none.
    Kind,
    Sprite,
    Sound,
    /// Text that names a level of the campaign; empty for none.
    Level,
    Object,
    List(Option<Box<Field>>),
    Record(Vec<Field>),
}

/// The declaration of a setting, a var, a tuning value or a state field.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Text,
    pub label: String,
    pub help: String,
    pub group: String,
    pub holds: FieldType,
    /// `Value::None` makes the field optional.
    pub default: Value,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub choices: Vec<Value>,
    pub multiline: bool,
    /// Left out of forms.
    pub hidden: bool,
    /// Set by the author and seldom by play, so snapshots share it.
    pub fixed: bool,
    /// A var that is kept from level to level.
    pub carry: bool,
    /// The state field by whose value this one names another actor.
    pub link: Option<String>,
    /// The list setting whose entries this one counts, from 1.
    pub entry_of: Option<String>,
    /// The words that forms show for values. In text, they may be for single letters.
    pub labels: Vec<(String, String)>,
    /// What forms mark a list's entries with, in turn.
    pub colours: Vec<Colour>,
    /// What the editor gives an object that it places, if not the default.
    pub placed: Option<Value>,
    /// The editor's brush carries it from kind to kind.
    pub brush: bool,
    /// A setting that goes on from the level's description, so that forms show the two as one.
    pub describes: bool,
    /// A setting that only measures the result, such as a par. It is no part of a run's hash or a level's version.
    pub goal: bool,
    pub at: At,
    name_hash: u64,
}

/// Two declarations are equal when the same values fit them and mean the same.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.holds, &self.default, &self.choices, self.fixed)
            == (&other.name, &other.holds, &other.default, &other.choices, other.fixed)
    }
}

pub fn position(fields: &[Field], name: &str) -> Option<usize> {
    fields.iter().position(|field| field.name == name)
}

pub fn names(fields: &[Field]) -> impl Iterator<Item = &str> {
    fields.iter().map(|field| field.name.as_str())
}

pub fn defaults(fields: &[Field]) -> Vec<Value> {
    fields.iter().map(|field| field.default.clone()).collect()
}

/// A hash of the values that are not at their default, whatever the order of the fields.
pub fn hash_values<'a>(values: impl Iterator<Item = (&'a Field, &'a Value)>) -> u64 {
    let changed = values.filter(|(field, value)| field.default != **value && !field.goal);
    changed.fold(0, |sum, (field, value)| {
        sum.wrapping_add(value.hash(StableHash::default().number(field.name_hash)).finish())
    })
}

/// Reads a table of declarations.
pub fn read_all(entries: Vec<(&str, &Node)>, problems: &Problems) -> Vec<Field> {
    if let Some((_, node)) = entries.get(limits::FIELDS) {
        problems.error(&node.key_at, format!("this is over the limit of {} fields in one table", limits::FIELDS));
    }
    entries.into_iter().take(limits::FIELDS).map(|(name, node)| Field::read(name, node, problems)).collect()
}

/// Reads values given for declared fields, as `(index, value)`. `what` names such a field in messages.
pub fn read_values(
    entries: Vec<(&str, &Node)>,
    fields: &[Field],
    what: &str,
    problems: &Problems,
) -> Vec<(usize, Value)> {
    let read = |(name, node): (&str, &Node)| {
        let index = position(fields, name).ok_or_else(|| unknown(what, name, names(fields)));
        let index = problems.at(&node.key_at, index)?;
        Some((index, problems.at(&node.at, fields[index].validate(node.value()))?))
    };
    entries.into_iter().filter_map(read).collect()
}

/// A declaration in its long form: a bare value becomes `{ default = value }`.
pub fn long_form(node: &Node) -> Node {
    node.as_table_of("default")
}

/// A table that has none of the keys which give a type was meant as the value itself. That is reported, and read so.
fn as_declaration(name: &str, node: &Node, problems: &Problems) -> Node {
    const GIVE_A_TYPE: [&str; 5] = ["default", "type", "choices", "item", "fields"];
    #[rustfmt::skip]
    const OTHERS: [&str; 16] = [
        "min", "max", "label", "help", "group", "multiline", "hidden", "fixed", "carry", "link", "labels", "colours",
        "placed", "brush", "describes", "goal",
    ];
    let Data::Table(entries) = &node.data else { return node.clone() };
    let is_like = |key: &str, known: &str| strsim::damerau_levenshtein(key, known) <= known.len() / 3;
    let gives_a_type = |key: &String| GIVE_A_TYPE.iter().any(|known| is_like(key, known));
    if entries.keys().any(gives_a_type) || entries.keys().all(|key| OTHERS.contains(&key.as_str())) {
        return node.clone();
    }
    let value = node.value().to_toml().map(|value| value.to_string()).unwrap_or_default();
    let advice = format!("to hold a table, write `{name} = {{ default = {value} }}`");
    problems.error(&node.key_at, format!("a table here declares `{name}`, and is not its value; {advice}"));
    node.with(Data::Table([("default".to_owned(), node.clone())].into()))
}

impl Field {
    pub fn read(name: &str, node: &Node, problems: &Problems) -> Self {
        if !text::is_identifier(name) {
            problems.error(&node.key_at, format!("scripts cannot use the name `{name}`; {}", text::IDENTIFIER_RULE));
        }
        let node = long_form(&as_declaration(name, node, problems));
        let mut table = node.reader(problems);
        let default = table.get("default");
        let choices: Vec<Value> = table.list("choices").iter().map(Node::value).collect();
        let min = table.number("min", f64::MIN..=f64::MAX);
        let max = table.number("max", f64::MIN..=f64::MAX);
        let item = table.get("item").map(|item| Box::new(Self::read(name, item, problems)));
        let parts = read_all(table.entries("fields"), problems);
        let named = table.parsed("type", |name| type_named(name, &item, &parts));
        let fractional =
            ["min", "max"].iter().filter_map(|key| node.get(key)).any(|n| matches!(n.value(), Value::Float(_)));
        let holds = named.unwrap_or_else(|| match default.map(Node::value).or(choices.first().cloned()) {
            _ if item.is_some() => FieldType::List(item.clone()),
            _ if !parts.is_empty() => FieldType::Record(parts.clone()),
            Some(Value::Bool(_)) => FieldType::Bool,
            Some(Value::Int(_)) if !fractional => FieldType::Int,
            Some(Value::Int(_) | Value::Float(_)) => FieldType::Float,
            Some(Value::Text(_)) => FieldType::Text,
            Some(Value::List(_)) => FieldType::List(None),
            Some(Value::Record(_)) => FieldType::Record(Vec::new()),
            _ => {
                problems.error(&node.key_at, format!("`{name}` needs a `default`, or a `type` if it is optional"));
                FieldType::Int
            }
        });
        let placed = table.get("placed");
        let words = |(value, words): (&str, &Node)| Some((value.to_owned(), words.text(problems)?.to_owned()));
        let colour = |node: &Node| problems.at(&node.at, parse_colour(node.text(problems)?));
        let mut field = Self {
            name: name.into(),
            label: table.text("label").unwrap_or_else(|| text::title(name)),
            help: table.text("help").unwrap_or_default(),
            group: table.text("group").unwrap_or_default(),
            default: if matches!(holds, FieldType::List(_)) { Value::list::<Value>([]) } else { Value::None },
            holds,
            min,
            max,
            choices,
            multiline: table.flag("multiline").unwrap_or(false),
            hidden: table.flag("hidden").unwrap_or(false),
            fixed: table.flag("fixed").unwrap_or(false),
            carry: table.flag("carry").unwrap_or(false),
            link: table.text("link"),
            entry_of: table.text("entry_of"),
            labels: table.entries("labels").into_iter().filter_map(words).collect(),
            colours: table.list("colours").iter().filter_map(colour).collect(),
            placed: None,
            brush: table.flag("brush").unwrap_or(false),
            describes: table.flag("describes").unwrap_or(false),
            goal: table.flag("goal").unwrap_or(false),
            at: node.key_at.clone(),
            name_hash: stable_hash::of_text(name),
        };
        table.finish();
        if min.zip(max).is_some_and(|(min, max)| min > max) {
            problems.error(&node.at, format!("the `min` of `{name}` is above its `max`; swap them"));
            field.min = max;
            field.max = min;
        }
        if let Some(default) = default {
            field.default = problems.at(&default.at, field.validate(default.value())).unwrap_or_else(|| field.blank());
        }
        // A mod may have narrowed the field under a value that it only inherits.
        field.placed =
            placed.and_then(|node| field.validate(node.value()).map_err(|why| problems.warn(&node.at, why)).ok());
        field
    }

    /// A value in the words of `labels`. Text that has none of its own is spelt out, if each letter has.
    pub fn words_for(&self, value: &Value) -> String {
        let written = value.to_string();
        let label = |value: &str| self.labels.iter().find(|(own, _)| own == value).map(|(_, words)| words.as_str());
        let of_letter = |letter: char| label(letter.encode_utf8(&mut [0; 4]));
        let spelt =
            || value.as_text()?.chars().map(of_letter).collect::<Option<Vec<_>>>().map(|words| words.join(", "));
        label(&written).map(String::from).or_else(spelt).unwrap_or(written)
    }

    /// A value that fits, for a form to start from.
    pub fn blank(&self) -> Value {
        let low = 0f64.max(self.min.unwrap_or(0.0)).min(self.max.unwrap_or(f64::MAX));
        match &self.holds {
            _ if !self.default.is_none() => self.default.clone(),
            _ if !self.choices.is_empty() => self.choices[0].clone(),
            FieldType::Bool => Value::Bool(false),
            FieldType::Int => Value::Int(low as i64),
            FieldType::Float => Value::Float(low),
            FieldType::Text | FieldType::Kind | FieldType::Sprite | FieldType::Sound | FieldType::Level => "".into(),
            FieldType::Object => Value::None,
            FieldType::List(_) => Value::list::<Value>([]),
            FieldType::Record(parts) => {
                Value::record(parts.iter().map(|part| (part.name.clone(), part.default.clone())))
            }
        }
    }

    /// The value as this field stores it, if its type and the choices allow it. Scripts are held to this.
    #[inline]
    pub fn accept(&self, value: Value) -> Result<Value, String> {
        match (&self.holds, &value) {
            (FieldType::Bool, Value::Bool(_)) => Ok(value),
            (FieldType::Int, Value::Int(_)) if self.choices.is_empty() => Ok(value),
            _ => self.fit(value, false),
        }
    }

    /// `accept`, and within the limits too. What authors write is held to this.
    pub fn validate(&self, value: Value) -> Result<Value, String> {
        self.fit(value, true)
    }

    fn fit(&self, value: Value, limited: bool) -> Result<Value, String> {
        let name = &self.name;
        let value = match (&self.holds, value) {
            (_, Value::None) if self.default.is_none() => return Ok(Value::None),
            (FieldType::Float, Value::Int(number)) => Value::Float(number as f64),
            (FieldType::Float, Value::Float(number)) if !number.is_finite() => {
                return Err(format!("`{name}` cannot hold {number}; look for a division by zero"));
            }
            // Adding zero turns -0 into 0, which would otherwise hash differently.
            (FieldType::Float, Value::Float(number)) => Value::Float(number + 0.0),
            (FieldType::List(Some(item)), Value::List(items)) => {
                Value::list(items.iter().map(|value| item.fit(value.clone(), limited)).collect::<Result<Vec<_>, _>>()?)
            }
            (FieldType::Record(parts), Value::Record(given)) if !parts.is_empty() => {
                if let Some(key) = given.keys().find(|key| position(parts, key).is_none()) {
                    return Err(format!("`{name}` has no part `{key}`{}", suggest(key, names(parts))));
                }
                let fit = |part: &Field| {
                    let value =
                        given.get(&part.name).map_or(Ok(part.default.clone()), |v| part.fit(v.clone(), limited));
                    value.map(|value| (part.name.clone(), value))
                };
                Value::record(parts.iter().map(fit).collect::<Result<Vec<_>, _>>()?)
            }
            (FieldType::Bool, value @ Value::Bool(_))
            | (FieldType::Int, value @ Value::Int(_))
            | (
                FieldType::Text | FieldType::Kind | FieldType::Sprite | FieldType::Sound | FieldType::Level,
                value @ Value::Text(_),
            )
            | (FieldType::Object, value @ Value::Object(Handle::Actor(_)))
            | (FieldType::Record(_), value @ Value::Record(_))
            | (FieldType::List(None), value @ Value::List(_)) => value,
            (_, value) => return Err(format!("`{name}` holds {}, not {}", self.type_name(), value.type_name())),
        };
        let is_chosen =
            |choice: &Value| *choice == value || choice.as_number().is_some_and(|n| Some(n) == value.as_number());
        if !self.choices.is_empty() && !self.choices.iter().any(is_chosen) {
            let choices = self.choices.iter().map(Value::to_string);
            return Err(format!("`{name}` cannot be `{value}`{}", suggest(&value.to_string(), choices)));
        }
        if limited {
            self.check_limits(&value)?;
        }
        // Every holder of a choice shares the declaration's own text, so that they compare at a glance.
        Ok(self.choices.iter().find(|choice| **choice == value).cloned().unwrap_or(value))
    }

    /// For lists and text, the limits are on the length.
    fn check_limits(&self, value: &Value) -> Result<(), String> {
        let (size, unit) = match value {
            Value::List(items) => (items.len() as f64, " items"),
            Value::Text(text) => (text.chars().count() as f64, " characters"),
            _ => (value.as_number().unwrap_or(0.0), ""),
        };
        let wanted = match (self.min, self.max) {
            (Some(min), Some(max)) if size < min || size > max => format!("from {min} to {max}"),
            (Some(min), _) if size < min => format!("at least {min}"),
            (_, Some(max)) if size > max => format!("at most {max}"),
            _ => return Ok(()),
        };
        Err(format!("`{}` must be {wanted}{unit}, not {size}", self.name))
    }

    /// Reads a value as `--set` gives it: TOML, or text without quotes.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let parsed = format!("value = {text}").parse::<toml::Table>().ok();
        let json = parsed.and_then(|table| serde_json::to_value(table.get("value")?).ok());
        let is_text = matches!(
            self.holds,
            FieldType::Text | FieldType::Kind | FieldType::Sprite | FieldType::Sound | FieldType::Level
        );
        let value = json.map(|json| Value::from_json(&json)).filter(|value| !is_text || value.as_text().is_some());
        self.validate(value.unwrap_or_else(|| text.into()))
    }

    pub fn type_name(&self) -> &'static str {
        match self.holds {
            FieldType::Bool => "true or false",
            FieldType::Int => "a whole number",
            FieldType::Float => "a number",
            FieldType::Text => "text",
            FieldType::Kind => "the name of a kind",
            FieldType::Sprite => "the name of a sprite",
            FieldType::Sound => "the name of a sound",
            FieldType::Level => "the name of a level",
            FieldType::Object => "an actor",
            FieldType::List(_) => "a list",
            FieldType::Record(_) => "a table",
        }
    }

    /// A declaration for the items of a list that has none, going by one of them.
    pub fn item_like(&self, example: Option<&Value>) -> Self {
        let holds = match example {
            Some(Value::Bool(_)) => FieldType::Bool,
            Some(Value::Float(_)) => FieldType::Float,
            Some(Value::Text(_)) => FieldType::Text,
            _ => FieldType::Int,
        };
        Self { holds, default: Value::None, min: None, max: None, choices: Vec::new(), ..self.clone() }
    }

    /// The state fields by which this field, or a part of it, names other actors.
    pub fn link_keys(&self) -> Vec<&str> {
        self.with_inner().into_iter().filter_map(|field| field.link.as_deref()).collect()
    }

    /// The value with each plain one inside it replaced by what `change` makes of it.
    pub fn map(&self, value: &Value, change: &impl Fn(&Field, &Value) -> Value) -> Value {
        match (&self.holds, value) {
            (FieldType::List(Some(item)), Value::List(items)) => {
                Value::list(items.iter().map(|value| item.map(value, change)))
            }
            (FieldType::Record(parts), Value::Record(entries)) => Value::record(entries.iter().map(|(name, value)| {
                (name.clone(), position(parts, name).map_or(value.clone(), |index| parts[index].map(value, change)))
            })),
            _ => change(self, value),
        }
    }

    /// This declaration, and those of its items and parts.
    pub fn with_inner(&self) -> Vec<&Self> {
        let inner = match &self.holds {
            FieldType::List(Some(item)) => item.with_inner(),
            FieldType::Record(parts) => parts.iter().flat_map(Self::with_inner).collect(),
            _ => Vec::new(),
        };
        [vec![self], inner].concat()
    }

    /// Visits every plain value inside `value` with the declaration that it belongs to.
    pub fn visit<'a>(&'a self, value: &'a Value, visitor: &mut impl FnMut(&'a Field, &'a Value)) {
        match &self.holds {
            FieldType::List(Some(item)) => {
                for value in value.items() {
                    item.visit(value, visitor);
                }
            }
            FieldType::Record(parts) => {
                for part in parts {
                    if let Some(value) = value.get(&part.name) {
                        part.visit(value, visitor);
                    }
                }
            }
            _ => visitor(self, value),
        }
    }
}

fn type_named(name: &str, item: &Option<Box<Field>>, parts: &[Field]) -> Result<FieldType, String> {
    let types = [
        ("bool", FieldType::Bool),
        ("int", FieldType::Int),
        ("float", FieldType::Float),
        ("text", FieldType::Text),
        ("kind", FieldType::Kind),
        ("sprite", FieldType::Sprite),
        ("sound", FieldType::Sound),
        ("level", FieldType::Level),
        ("object", FieldType::Object),
        ("list", FieldType::List(item.clone())),
        ("table", FieldType::Record(parts.to_vec())),
    ];
    let found = types.iter().find(|(known, _)| *known == name).map(|(_, holds)| holds.clone());
    found.ok_or_else(|| unknown("type", name, types.iter().map(|(known, _)| known)))
}
