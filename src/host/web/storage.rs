//! A player's files in the browser's local storage, which all the pages of one site share.

use crate::play::storage::Storage;

pub struct LocalStorage {
    items: web_sys::Storage,
    /// Sets this game's keys apart.
    prefix: String,
}

impl LocalStorage {
    /// `None` where the browser refuses it, as in a frame with a sandbox.
    pub fn open(game: &str) -> Option<Self> {
        let items = web_sys::window()?.local_storage().ok()??;
        let storage = Self { items, prefix: format!("rockery/{game}/") };
        let trial = storage.key("trial");
        let takes_more = storage.items.set_item(&trial, "").and_then(|()| storage.items.remove_item(&trial)).is_ok();
        (takes_more || storage.has("scores.json")).then_some(storage)
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}

impl Storage for LocalStorage {
    fn has(&self, name: &str) -> bool {
        self.read(name).is_some()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.items.get_item(&self.key(name)).ok()?.map(String::into_bytes)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let stored = self.items.set_item(&self.key(name), &String::from_utf8_lossy(bytes));
        stored.map_err(|_| "cannot save: the browser has no more room for this site".into())
    }

    fn rename(&mut self, from: &str, to: &str) -> bool {
        let is_copied = self.read(from).is_some_and(|bytes| self.write(to, &bytes).is_ok());
        if is_copied {
            self.remove(from);
        }
        is_copied
    }

    fn remove(&mut self, name: &str) {
        let _ = self.items.remove_item(&self.key(name));
    }

    fn shown(&self, name: &str) -> String {
        name.into()
    }
}
