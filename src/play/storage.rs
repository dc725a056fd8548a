//! Where a user's files are kept between one start and the next, and the rules for reading and writing them.

use crate::engine::content::node::newer_format;
use crate::engine::content::text;
use crate::engine::limits;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Named bytes that outlast the program. The host provides it.
pub trait Storage {
    fn has(&self, name: &str) -> bool;
    fn read(&self, name: &str) -> Option<Vec<u8>>;
    /// After a failure the old contents are still there.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String>;
    /// False when nothing was moved.
    fn rename(&mut self, from: &str, to: &str) -> bool;
    /// A file that cannot be removed stays.
    fn remove(&mut self, name: &str);
    /// The name as a message should give it.
    fn shown(&self, name: &str) -> String;
}

/// Storage that lasts as long as any of its clones.
#[derive(Clone, Default)]
pub struct MemoryStorage(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl Storage for MemoryStorage {
    fn has(&self, name: &str) -> bool {
        self.0.lock().contains_key(name)
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.0.lock().get(name).cloned()
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.0.lock().insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> bool {
        let mut files = self.0.lock();
        let Some(bytes) = files.remove(from) else { return false };
        files.insert(to.into(), bytes);
        true
    }

    fn remove(&mut self, name: &str) {
        self.0.lock().remove(name);
    }

    fn shown(&self, name: &str) -> String {
        name.into()
    }
}

/// JSON files with a format number. One that is damaged, or newer than this program, is never written over.
pub struct JsonFiles {
    storage: Box<dyn Storage>,
    /// What the user should be told about their files.
    notices: Vec<String>,
    protected: Vec<String>,
}

impl JsonFiles {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, notices: Vec::new(), protected: Vec::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.storage.has(name)
    }

    pub fn remove(&mut self, name: &str) {
        self.storage.remove(name);
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn read<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let (text, _) = text::decode(&self.storage.read(name)?);
        let json = serde_json::from_str::<serde_json::Value>(&text).ok();
        let format = json.as_ref().and_then(|json| json["format"].as_i64());
        if let Some(newer) = format.filter(|&format| format > limits::FORMAT) {
            self.notices.push(format!("{}: {}", self.storage.shown(name), newer_format(newer)));
            self.protected.push(name.into());
            return None;
        }
        let value = json.and_then(|json| serde_json::from_value(json).ok());
        if value.is_none() {
            self.set_aside(name);
        }
        value
    }

    fn set_aside(&mut self, name: &str) {
        let mut names = (1..).map(|number| format!("{name}.damaged{number}"));
        let aside = names.find(|aside| !self.storage.has(aside)).unwrap_or_default();
        let notice =
            format!("{} is damaged, and was set aside as {}", self.storage.shown(name), self.storage.shown(&aside));
        self.notices.push(notice);
        if !self.storage.rename(name, &aside) {
            self.protected.push(name.into());
        }
    }

    /// False, with a notice, when the file stays as it was.
    pub fn write(&mut self, name: &str, value: &impl Serialize) -> bool {
        if self.protected.iter().any(|protected| protected == name) {
            return false;
        }
        let json = serde_json::to_value(value).map_err(|error| format!("cannot save: {error}"));
        let written = json.and_then(|mut json| {
            json["format"] = limits::FORMAT.into();
            self.storage.write(name, json.to_string().as_bytes())
        });
        if let Err(why) = &written {
            self.notices.push(format!("{}: {why}", self.storage.shown(name)));
        }
        written.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_cannot_be_written_leaves_the_file_as_it_was() {
        let mut files = JsonFiles::new(Box::new(MemoryStorage::default()));
        assert!(files.write("a.json", &BTreeMap::from([("name", "Zoë")])));
        let keys_that_json_cannot_hold = BTreeMap::from([((1, 2), 3)]);
        assert!(!files.write("a.json", &keys_that_json_cannot_hold));
        assert!(files.take_notices()[0].contains("cannot save"));
        assert_eq!(files.read::<serde_json::Value>("a.json").unwrap()["name"], "Zoë");
    }
}
