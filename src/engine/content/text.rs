//! Text as people save it: byte-order marks, UTF-16, Latin-1 and any line ending.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was stored, so that saving writes it the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextForm {
    encoding: &'static Encoding,
    mark: bool,
    crlf: bool,
}

impl Default for TextForm {
    fn default() -> Self {
        Self { encoding: UTF_8, mark: false, crlf: false }
    }
}

/// The encoding that a file announces or gives away, and the length of its byte-order mark.
fn sniff(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(bytes).or(match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=255, 0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}

/// The bytes with any mark removed and UTF-16 turned into UTF-8, for formats that mix encodings.
pub fn narrow(bytes: &[u8]) -> Vec<u8> {
    match sniff(bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => bytes[mark..].to_vec(),
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned().into_bytes(),
        None => bytes.to_vec(),
    }
}

/// The text with `\n` line ends, and how it was stored. What is not Unicode is read as Latin-1.
pub fn decode(bytes: &[u8]) -> (String, TextForm) {
    let plain = || (if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, 0);
    let (encoding, mark) = sniff(bytes).unwrap_or_else(plain);
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    let form = TextForm { encoding, mark: mark > 0, crlf: text.contains("\r\n") };
    if !text.contains('\r') {
        return (text.into_owned(), form);
    }
    (text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"), form)
}

impl TextForm {
    pub fn is_guessed(&self) -> bool {
        self.encoding == WINDOWS_1252
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.mark { "\u{feff}" } else { "" };
        let text = format!("{mark}{}", if self.crlf { text.replace('\n', "\r\n") } else { text.to_owned() });
        if self.encoding == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.encoding == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.encoding.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            _ => text.into_bytes(),
        }
    }
}

/// `top_speed` as `Top speed`.
pub fn title(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' || c == '-' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `First steps!` as `first-steps`, fit for a file name.
pub fn slug(name: &str) -> String {
    let lower: String = name.to_lowercase().chars().take(60).collect();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("-") }
}

/// What `is_identifier` asks for, as the end of a message.
pub const IDENTIFIER_RULE: &str = "use letters, digits and `_`, in ASCII and starting with a letter";

/// Whether scripts can write the name after a dot.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A key that sorts names as people do: `level2` before `level10`, and capitals among the small letters.
pub fn natural_order(name: &str) -> impl Ord + use<> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let part = |run: &[char]| {
        let text = String::from_iter(run);
        if !run[0].is_ascii_digit() {
            return (run[0], 0, text);
        }
        let number = text.trim_start_matches('0');
        ('0', number.len(), number.to_owned())
    };
    let parts: Vec<_> = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(part).collect();
    (parts, name.to_owned())
}

/// `1 level`, `2 levels`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A message as a sentence of its own.
pub fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
