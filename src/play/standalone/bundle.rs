//! All that an exported game carries, and the one zip that holds it.

use super::ROOT;
use crate::engine::content::files::{Bytes, Files, Tree};
use crate::engine::content::pack::Pack;
use crate::engine::content::picture;
use crate::engine::problem::Problem;
use image::RgbaImage;
use std::io;
use std::path::Path;
use std::sync::Arc;

/// In the zip, all that is not the pack's own lies in this folder.
const BUILT_IN: &str = "built-in";
const ICON: &str = "icon.png";

/// A game that needs nothing else.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub pack: Pack,
    /// Those of the built-in files that it uses.
    pub builtin: Tree,
    /// A square PNG.
    pub icon: Bytes,
}

impl Bundle {
    /// Its own files at `ROOT` and its built-in ones, and no disk.
    pub fn files(&self) -> Files {
        let mut files = Files::in_memory(Arc::new(self.builtin.clone()));
        files.mount(Path::new(ROOT), self.pack.tree.clone());
        files
    }

    pub fn icon_pixels(&self) -> Option<RgbaImage> {
        picture::decode(&self.icon).ok()
    }

    /// The same game always gives the same bytes.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let (mut pack, folder) = (self.pack.clone(), Path::new(BUILT_IN));
        pack.tree.extend(self.builtin.iter().map(|(name, bytes)| (folder.join(name), bytes.clone())));
        pack.tree.insert(folder.join(ICON), self.icon.clone());
        pack.to_bytes()
    }

    /// `path` is that of the file that carried the bytes.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        let mut pack = Pack::from_bytes(path, bytes)?;
        let inside = pack.tree.extract_if(.., |name, _| name.starts_with(BUILT_IN));
        let mut builtin: Tree = inside.map(|(name, bytes)| (name.iter().skip(1).collect(), bytes)).collect();
        let icon = builtin.remove(Path::new(ICON)).unwrap_or_default();
        Ok(Self { pack, builtin, icon })
    }
}
