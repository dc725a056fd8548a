//! Links between a level's objects: lists of tables in which one part names another object.

use crate::engine::content::field::{self, Field, FieldType};
use crate::engine::content::grid::{Grid, Piece};
use crate::engine::content::scenario::Scenario;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use std::collections::BTreeSet;

/// A state field that holds links.
#[derive(Clone)]
pub struct LinkField {
    pub name: String,
    pub label: String,
    /// The state field by which a link names its target.
    pub key: String,
    /// The choices of the part that labels a link.
    pub events: Vec<Value>,
    item: Field,
}

/// One object naming another in a link field.
#[derive(Clone)]
pub struct Link {
    /// Indices into the level's objects.
    pub from: usize,
    pub to: usize,
    /// Which link field, and which of its entries.
    pub field: usize,
    pub index: usize,
    pub label: String,
}

impl LinkField {
    fn parts(&self) -> &[Field] {
        if let FieldType::Record(parts) = &self.item.holds { parts } else { &[] }
    }

    pub fn words_for(&self, event: &Value) -> String {
        self.event_part().map_or_else(|| event.to_string(), |part| part.words_for(event))
    }

    fn event_part(&self) -> Option<&Field> {
        self.parts().iter().find(|part| !part.choices.is_empty())
    }
}

pub fn fields(theme: &Theme) -> Vec<LinkField> {
    let mut found: Vec<LinkField> = Vec::new();
    for field in theme.kinds.iter().flat_map(|kind| &kind.state).filter(|field| !field.hidden) {
        let (FieldType::List(Some(item)), Some(key)) = (&field.holds, field.link_keys().first().copied()) else {
            continue;
        };
        if found.iter().all(|other| field.name != other.name) {
            let mut new = LinkField {
                name: field.name.to_string(),
                label: field.label.clone(),
                key: key.into(),
                events: Vec::new(),
                item: (**item).clone(),
            };
            new.events = new.event_part().map(|part| part.choices.clone()).unwrap_or_default();
            found.push(new);
        }
    }
    found
}

/// What the editor calls an object: by its kind's `label_field`, or else by its kind and what links know it as.
pub fn name_of(piece: &Piece, theme: &Theme, key: &str) -> String {
    let kind = &theme[piece.kind];
    let own = kind.label_field.map(|field| piece.get(kind, field).to_string()).filter(|name| !name.is_empty());
    own.unwrap_or_else(|| piece.named(kind, key).map_or(kind.label.clone(), |value| format!("{} {value}", kind.label)))
}

/// The events that can be fired: the choices that are not combinations of others.
pub fn single_events(fields: &[LinkField]) -> Vec<Value> {
    let events = fields.first().map_or(&[][..], |field| &field.events);
    events
        .iter()
        .filter(|event| !events.iter().any(|other| other != *event && event.to_string().contains(&other.to_string())))
        .cloned()
        .collect()
}

/// Every link whose target exists. A further linking part of an entry gets an arrow labelled with its name.
pub fn all(level: &Scenario, theme: &Theme, fields: &[LinkField]) -> Vec<Link> {
    let value =
        |object: usize, name: &str| level.objects[object].piece.named(&theme[level.objects[object].piece.kind], name);
    let mut links = Vec::new();
    for (from, (number, field)) in
        (0..level.objects.len()).flat_map(|from| fields.iter().enumerate().map(move |field| (from, field)))
    {
        for (index, entry) in value(from, &field.name).map_or(&[][..], Value::items).iter().enumerate() {
            let plain = field.parts().iter().filter(|part| part.link.is_none());
            let words = plain.filter_map(|part| Some(part.words_for(entry.get(&part.name)?)));
            let mut label = Some(words.collect::<Vec<_>>().join(" "));
            field.item.visit(entry, &mut |part, target| {
                let Some(key) = &part.link else { return };
                let label = label.take().unwrap_or_else(|| part.name.to_string());
                let to = (0..level.objects.len()).find(|&other| value(other, key) == Some(target));
                links.extend(to.map(|to| Link { from, to, field: number, index, label }));
            });
        }
    }
    links
}

fn change_entries(
    level: &mut Scenario,
    theme: &Theme,
    object: usize,
    name: &str,
    change: impl FnOnce(&mut Vec<Value>),
) {
    let piece = &mut level.objects[object].piece;
    let kind = &theme[piece.kind];
    let Some(index) = field::position(&kind.state, name) else { return };
    let mut entries = piece.get(kind, index).items().to_vec();
    change(&mut entries);
    if let Ok(value) = kind.state[index].validate(Value::list(entries)) {
        piece.set(kind, index, value);
    }
}

pub fn add(level: &mut Scenario, theme: &Theme, field: &LinkField, [from, to]: [usize; 2], event: Option<&Value>) {
    let target = &level.objects[to].piece;
    let Some(target) = target.named(&theme[target.kind], &field.key).cloned() else { return };
    let entry = field.parts().iter().find(|part| part.link.is_some()).map_or(target.clone(), |part| {
        let event = field.event_part().zip(event).map(|(part, event)| (part.name.clone(), event.clone()));
        Value::record([(part.name.clone(), target)].into_iter().chain(event))
    });
    change_entries(level, theme, from, &field.name, |entries| entries.push(entry));
}

pub fn remove(level: &mut Scenario, theme: &Theme, field: &LinkField, link: &Link) {
    change_entries(level, theme, link.from, &field.name, |entries| drop(entries.remove(link.index)));
}

/// The state fields by which links name actors.
pub fn keys(theme: &Theme) -> BTreeSet<&str> {
    theme.kinds.iter().flat_map(|kind| &kind.state).flat_map(Field::link_keys).collect()
}

/// What the level's actors are called under a key.
pub fn names_in_use(key: &str, level: &Scenario, theme: &Theme) -> Vec<Value> {
    let pieces = level.layers.iter().flat_map(Grid::pieces).chain(level.objects.iter().map(|object| &object.piece));
    pieces
        .filter(|piece| theme[piece.kind].actor)
        .filter_map(|piece| piece.named(&theme[piece.kind], key).cloned())
        .collect()
}

/// The lowest number that the field takes and that is not `used`; for text, `like` with a number after it.
pub fn free_name(field: &Field, like: &Value, used: &[Value]) -> Option<Value> {
    let numbered = |number: i64| match like.as_text() {
        Some(text) => format!("{text}_{}", number + 2).into(),
        None => Value::Int(field.min.unwrap_or(0.0) as i64 + number),
    };
    let candidates = field.choices.iter().cloned().chain((0..=used.len() as i64).map(numbered));
    candidates.filter_map(|name| field.validate(name).ok()).find(|name| !used.contains(name))
}

/// Gives pieces that are about to join a level names of their own, where it has theirs already. Their links to each
/// other follow; their links to anything else stay.
pub fn renumber(pieces: &mut [&mut Piece], level: &Scenario, theme: &Theme) {
    for key in keys(theme) {
        let taken = names_in_use(key, level, theme);
        let named = |piece: &&mut Piece| {
            let kind = &theme[piece.kind];
            field::position(&kind.state, key).map(|index| (&kind.state[index], piece.get(kind, index).clone()))
        };
        let own: Vec<(&Field, Value)> = pieces.iter().filter_map(named).collect();
        let mut used: Vec<Value> = taken.iter().chain(own.iter().map(|(_, name)| name)).cloned().collect();
        let mut renamed: Vec<(Value, Value)> = Vec::new();
        for (field, old) in own.into_iter().filter(|(_, name)| !name.is_none() && taken.contains(name)) {
            if renamed.iter().all(|(done, _)| *done != old)
                && let Some(new) = free_name(field, &old, &used)
            {
                used.push(new.clone());
                renamed.push((old, new));
            }
        }
        let new_name = |name: &Value| renamed.iter().find(|(old, _)| old == name).map_or(name, |(_, new)| new).clone();
        let relink = |part: &Field, value: &Value| {
            if part.link.as_deref() == Some(key) { new_name(value) } else { value.clone() }
        };
        for piece in pieces.iter_mut() {
            let kind = &theme[piece.kind];
            for (index, field) in kind.state.iter().enumerate() {
                let value = piece.get(kind, index);
                let value = if field.name == key { new_name(value) } else { field.map(value, &relink) };
                piece.set(kind, index, value);
            }
        }
    }
}

/// A column and a row for each object: each connected group runs from left to right, and groups share rows up to `columns`.
pub fn layout(count: usize, links: &[Link], columns: usize) -> Vec<(usize, usize)> {
    let mut neighbours = vec![Vec::new(); count];
    for link in links {
        neighbours[link.from].push((link.to, 1));
        neighbours[link.to].push((link.from, -1));
    }
    for list in neighbours.iter_mut() {
        list.sort_by_key(|(_, step)| -step);
    }
    let mut depth: Vec<Option<i64>> = vec![None; count];
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for first in 0..count {
        let mut group = Vec::from_iter(depth[first].is_none().then_some(first));
        let mut next = 0;
        depth[first].get_or_insert(0);
        while let Some(&node) = group.get(next) {
            for &(other, step) in &neighbours[node] {
                if depth[other].is_none() {
                    depth[other] = depth[node].map(|own| own + step);
                    group.push(other);
                }
            }
            next += 1;
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups.sort_by_key(|group| group.len() == 1);
    let mut places = vec![(0, 0); count];
    let mut left = 0;
    let mut top = 0;
    let mut bottom = 0;
    for group in groups {
        let least = group.iter().filter_map(|&node| depth[node]).min().unwrap_or(0);
        let column = |node: usize| (depth[node].unwrap_or(0) - least) as usize;
        let mut heights = vec![0; group.iter().map(|&node| column(node) + 1).max().unwrap_or(1)];
        if left > 0 && left + heights.len() > columns {
            left = 0;
            top = bottom;
        }
        for &node in &group {
            places[node] = (left + column(node), top + heights[column(node)]);
            heights[column(node)] += 1;
        }
        left += heights.len();
        bottom = heights.iter().map(|height| top + height).fold(bottom, usize::max);
    }
    places
}
