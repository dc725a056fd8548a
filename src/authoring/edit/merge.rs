//! Merges two sets of changes to one file.

use crate::engine::content::files::Bytes;
use crate::engine::content::text;

/// The side that changed, when only one did or both agree.
fn pick<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

/// Merges a row of a map cell by cell, which a merge by lines would call a collision.
fn merge_row(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let [base, ours, theirs] = [base, ours, theirs].map(|row| row.chars().collect::<Vec<char>>());
    let width = base.len().max(ours.len()).max(theirs.len());
    (0..width).map(|x| pick(base.get(x), ours.get(x), theirs.get(x)).map(|glyph| *glyph.unwrap_or(&' '))).collect()
}

/// For each line of `base`, what stands in its place in `other`, and the lines put in before it.
fn align<'a>(base: &'a str, other: &'a str) -> Vec<(Vec<&'a str>, Option<&'a str>)> {
    let mut lines: Vec<(Vec<&str>, Option<&str>)> =
        base.split_inclusive('\n').map(|line| (Vec::new(), Some(line))).collect();
    lines.push((Vec::new(), None));
    if other.split_inclusive('\n').count() + 1 == lines.len() {
        for (entry, line) in lines.iter_mut().zip(other.split_inclusive('\n')) {
            entry.1 = Some(line);
        }
        return lines;
    }
    let patch = diffy::DiffOptions::new().set_context_len(usize::MAX / 4).create_patch(base, other);
    let mut theirs = other.split_inclusive('\n');
    let mut next = 0;
    let mut deleted = std::collections::VecDeque::new();
    for line in patch.hunks().iter().flat_map(|hunk| hunk.lines()) {
        match *line {
            diffy::Line::Context(_) => {
                next += 1;
                deleted.clear();
                theirs.next();
            }
            diffy::Line::Delete(_) => {
                lines[next].1 = None;
                deleted.push_back(next);
                next += 1;
            }
            diffy::Line::Insert(_) => match deleted.pop_front() {
                Some(replaced) => lines[replaced].1 = theirs.next(),
                None => lines[next].0.extend(theirs.next()),
            },
        }
    }
    lines
}

fn merge_text(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let mut merged = String::new();
    let mut in_map = false;
    let originals = base.split_inclusive('\n').map(Some).chain([None]);
    for ((original, ours), theirs) in originals.zip(align(base, ours)).zip(align(base, theirs)) {
        merged.extend(pick(Vec::new(), ours.0, theirs.0)?);
        match pick(original, ours.1, theirs.1) {
            Some(line) => merged.extend(line),
            None if in_map => {
                let [base, ours, theirs] = [original?, ours.1?, theirs.1?].map(|line| line.trim_end_matches('\n'));
                merged.extend([merge_row(base, ours, theirs)?.as_str(), "\n"]);
            }
            None => return None,
        }
        in_map ^= original.is_some_and(|line| line.matches("'''").count() == 1);
    }
    Some(merged)
}

/// `None` when the changes collide. The inner `None` is a file that does not exist.
pub fn merge(
    base: Option<&Bytes>,
    ours: Option<&Bytes>,
    theirs: Option<&Bytes>,
    is_toml: bool,
) -> Option<Option<Bytes>> {
    if let Some(side) = pick(base, ours, theirs) {
        return Some(side.cloned());
    }
    let [(base, _), (ours, _), (theirs, form)] = [base?, ours?, theirs?].map(|bytes| text::decode(bytes));
    let merged = merge_text(&base, &ours, &theirs).filter(|text| !text.contains('\0'))?;
    (!is_toml || merged.parse::<toml::Table>().is_ok()).then(|| Some(form.encode(&merged).into()))
}
