//! Sokoban's XML files (`.slc`).

use super::{Puzzle, convert, rows};
use crate::authoring::import::{Foreign, Import};
use crate::engine::problem::{At, Problems};
use encoding_rs::{Encoding, WINDOWS_1252};
use quick_xml::events::{BytesDecl, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// Elements that only hold others.
const CONTAINERS: [&str; 2] = ["SokobanLevels", "LevelCollection"];
/// Elements whose text describes the collection, or the level that they stand in.
const NOTES: [&str; 3] = ["Description", "Email", "Url"];

pub fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<SokobanLevels")
}

#[derive(Default)]
struct Collection {
    title: String,
    notes: Vec<String>,
    puzzles: Vec<Puzzle>,
    /// The level whose end has not come yet.
    open: Option<Puzzle>,
}

fn attribute(element: &BytesStart<'_>, name: &str) -> quick_xml::Result<Option<String>> {
    let Some(found) = element.try_get_attribute(name)? else { return Ok(None) };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0)?.trim().to_owned()).filter(|value| !value.is_empty()))
}

/// Reads up to the end of an element that holds text.
fn text_of(reader: &mut Reader<&[u8]>) -> quick_xml::Result<String> {
    let mut text = String::new();
    let mut depth = 0;
    loop {
        match reader.read_event()? {
            Event::Text(part) => text += &part.decode()?,
            Event::CData(part) => text += &part.decode()?,
            Event::GeneralRef(name) => text += &quick_xml::escape::unescape(&format!("&{};", name.decode()?))?,
            Event::Start(_) => depth += 1,
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text),
            _ => {}
        }
    }
}

impl Collection {
    fn add_note(&mut self, text: &str) {
        let notes = self.open.as_mut().map_or(&mut self.notes, |puzzle| &mut puzzle.notes);
        notes.extend(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned));
    }

    /// `at` is where the element's contents begin.
    fn element(
        &mut self,
        element: &BytesStart<'_>,
        reader: &mut Reader<&[u8]>,
        at: At,
        problems: &Problems,
    ) -> quick_xml::Result<()> {
        let name = String::from_utf8_lossy(element.local_name().into_inner()).into_owned();
        match (name.as_str(), &mut self.open) {
            ("Level", None) => self.open = Some(Puzzle { title: attribute(element, "Id")?, at, ..Puzzle::default() }),
            ("L", Some(puzzle)) => {
                puzzle.board.rows.push(rows::in_symbols(&text_of(reader)?));
                puzzle.places.push(at);
            }
            ("Title", None) => self.title = text_of(reader)?.trim().into(),
            (name, _) if NOTES.contains(&name) => self.add_note(&text_of(reader)?),
            (name, _) if CONTAINERS.contains(&name) => {}
            (name, _) => {
                problems.warn(&at, format!("the element `{name}` means nothing here, so it is passed over"));
                text_of(reader)?;
            }
        }
        if let Some(owner) = attribute(element, "Copyright")? {
            self.add_note(&format!("Copyright: {owner}"));
        }
        Ok(())
    }
}

fn warn_of_encoding(declaration: &BytesDecl<'_>, foreign: &Foreign<'_>, problems: &Problems) {
    let Some(Ok(label)) = declaration.encoding() else { return };
    if str::from_utf8(&foreign.bytes).is_err() && Encoding::for_label(&label) != Some(WINDOWS_1252) {
        let label = String::from_utf8_lossy(&label);
        let why =
            format!("this file is read as Windows-1252, not `{label}`, so names may look wrong; save it as UTF-8");
        problems.warn(&foreign.line(0), why);
    }
}

pub fn read(foreign: &Foreign<'_>, problems: &Problems) -> Import {
    let mut reader = Reader::from_str(&foreign.source.text);
    reader.config_mut().expand_empty_elements = true;
    let here = |reader: &Reader<&[u8]>| {
        let start = (reader.buffer_position() as usize).min(foreign.source.text.len());
        At { source: foreign.source.clone(), span: start..start }
    };
    let mut collection = Collection::default();
    let damage = loop {
        let read = match reader.read_event() {
            Ok(Event::Start(element)) => {
                let at = here(&reader);
                collection.element(&element, &mut reader, at, problems)
            }
            Ok(Event::End(element)) if element.local_name().as_ref() == b"SokobanLevels" => break None,
            Ok(Event::End(_)) => {
                collection.puzzles.extend(collection.open.take());
                Ok(())
            }
            Ok(Event::Decl(declaration)) => {
                warn_of_encoding(&declaration, foreign, problems);
                Ok(())
            }
            Ok(Event::Eof) => break Some("it ends before `</SokobanLevels>`".to_owned()),
            other => other.map(drop),
        };
        if let Err(error) = read {
            break Some(error.to_string());
        }
    };
    // The levels before the damage still play, so it is the error of the one that would come next.
    if let Some(why) = damage {
        let mut puzzle = collection.open.take().unwrap_or_else(|| Puzzle { at: here(&reader), ..Puzzle::default() });
        puzzle.problems.push(here(&reader).error(format!("this is not valid XML, so no more is read: {why}")));
        collection.puzzles.push(puzzle);
    }
    let mut import = Import { name: collection.title, description: collection.notes.join("\n"), ..Import::default() };
    convert(foreign, collection.puzzles, &mut import, problems);
    import
}
