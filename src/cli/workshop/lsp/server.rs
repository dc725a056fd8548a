//! The server's state: the editor's unsaved texts, and what it has been told is wrong.

use super::addresses::{Addresses, path_of};
use super::diagnostics::{self, Findings};
use crate::authoring::language::Themes;
use crate::engine::content::files::{EMBEDDED_ROOT, Files};
use crate::engine::run::Loader;
use crate::host::desktop::disk;
use crate::host::desktop::latest::Latest;
use crate::host::desktop::watch::Watcher;
use lsp_server::{Message, Notification};
use lsp_types::notification::{
    self, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument,
    Exit, Notification as _, PublishDiagnostics, ShowMessage,
};
use lsp_types::{Diagnostic, MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

pub enum Happening {
    Message(Message),
    Garbled(std::io::Error),
    /// The editor has closed its end.
    Gone,
    DiskChanged,
    /// With the number of the check that found them.
    Found(u64, Findings),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Starting,
    Serving,
    ShutDown,
}

pub struct Server {
    pub stage: Stage,
    /// With the open files' texts over the disk's.
    pub files: Files,
    pub themes: Themes,
    pub addresses: Addresses,
    outbox: Vec<Message>,
    happenings: Sender<Happening>,
    watcher: Watcher,
    checker: Latest<Loader>,
    checks: u64,
    published: BTreeMap<PathBuf, Vec<Diagnostic>>,
    /// The files that have changed, and are owed a report even if it is the same.
    owed: BTreeSet<PathBuf>,
}

impl Server {
    pub fn new(happenings: Sender<Happening>) -> Self {
        let sender = happenings.clone();
        Self {
            stage: Stage::Starting,
            files: disk::discover(),
            themes: Themes::default(),
            addresses: Addresses::default(),
            outbox: Vec::new(),
            happenings,
            watcher: Watcher::new(move || drop(sender.send(Happening::DiskChanged))),
            checker: Latest::new("checks"),
            checks: 0,
            published: BTreeMap::new(),
            owed: BTreeSet::new(),
        }
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.outbox)
    }

    fn notify<N: notification::Notification>(&mut self, params: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.into(), params).into());
    }

    pub fn warn(&mut self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
    }

    /// Gives how the server ends, once it does.
    pub fn hear(&mut self, happening: Happening) -> Option<Result<(), String>> {
        let unasked = "the editor left without asking for a shutdown";
        let ending = Some(if self.stage == Stage::ShutDown { Ok(()) } else { Err(unasked.into()) });
        match happening {
            Happening::Gone => return ending,
            Happening::Garbled(error) => {
                return Some(Err(format!("this is no message of the language server protocol: {error}")));
            }
            Happening::Message(Message::Notification(told)) if told.method == Exit::METHOD => return ending,
            Happening::Message(Message::Notification(told)) => {
                if let Err(error) = self.take_in(&told.method, told.params) {
                    self.warn(format!("Rockery cannot read the editor's `{}`: {error}", told.method));
                }
            }
            Happening::Message(Message::Request(request)) => {
                let response = self.answer(request);
                self.outbox.push(response.into());
            }
            Happening::DiskChanged => self.read_disk_again(),
            Happening::Found(check, findings) if check == self.checks && self.stage == Stage::Serving => {
                self.publish(findings)
            }
            Happening::Found(..) | Happening::Message(Message::Response(_)) => {}
        }
        None
    }

    fn take_in(&mut self, method: &str, params: serde_json::Value) -> Result<(), serde_json::Error> {
        fn read<N: notification::Notification>(params: serde_json::Value) -> Result<N::Params, serde_json::Error> {
            serde_json::from_value(params)
        }
        match method {
            DidOpenTextDocument::METHOD => {
                let opened = read::<DidOpenTextDocument>(params)?.text_document;
                self.set_text(opened.uri, Some(opened.text));
            }
            DidChangeTextDocument::METHOD => {
                let mut changed = read::<DidChangeTextDocument>(params)?;
                if let Some(whole) = changed.content_changes.pop() {
                    self.set_text(changed.text_document.uri, Some(whole.text));
                }
            }
            DidCloseTextDocument::METHOD => {
                self.set_text(read::<DidCloseTextDocument>(params)?.text_document.uri, None)
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => self.read_disk_again(),
            _ => {}
        }
        Ok(())
    }

    /// `None` closes the file.
    fn set_text(&mut self, uri: Uri, text: Option<String>) {
        let Some(path) = path_of(&uri) else { return };
        match text {
            Some(_) if path.starts_with(EMBEDDED_ROOT) => {}
            Some(text) => {
                self.files.set_unsaved(&path, Some(text.into_bytes().into()));
                self.addresses.open.insert(path.clone(), uri);
                self.owed.insert(path);
            }
            None => {
                self.files.drop_unsaved(&path);
                self.addresses.open.remove(&path);
            }
        }
        self.check();
    }

    fn read_disk_again(&mut self) {
        self.files.touch();
        self.check();
    }

    fn check(&mut self) {
        let open: Vec<PathBuf> = self.addresses.open.keys().cloned().collect();
        let projects: BTreeSet<PathBuf> = open.iter().map(|path| self.files.project_of(path)).collect();
        let projects: Vec<&Path> =
            projects.iter().map(PathBuf::as_path).filter(|own| self.files.is_project(own)).collect();
        self.watcher.watch(&projects, &[]);
        for failure in self.watcher.take_failures() {
            self.warn(failure);
        }
        self.checks += 1;
        let (files, check, sender) = (self.files.clone(), self.checks, self.happenings.clone());
        self.checker.submit(move |loader, is_wanted| {
            diagnostics::find(&files, &open, loader, is_wanted, |findings| {
                drop(sender.send(Happening::Found(check, findings)))
            });
        });
    }

    fn publish(&mut self, Findings { mut by_file, is_whole }: Findings) {
        for path in self.published.keys().filter(|_| is_whole) {
            by_file.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in by_file {
            let is_news = self.owed.remove(&path) || self.published.get(&path).unwrap_or(&Vec::new()) != &diagnostics;
            if let Some(uri) = self.addresses.uri_of(&self.files, &path).filter(|_| is_news) {
                self.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, diagnostics.clone(), None));
            }
            self.published.insert(path, diagnostics);
        }
    }
}
