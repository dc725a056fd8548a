//! `rockery lsp`: a language server. It only translates; `authoring::language` knows what words mean.

mod addresses;
mod diagnostics;
mod requests;
mod server;

use crate::cli::output::{Done, Stop};
use crate::host::desktop::system;
use lsp_server::Message;
use server::{Happening, Server};
use std::sync::mpsc;

pub fn run() -> Done {
    let (sender, happenings) = mpsc::channel();
    let mut server = Server::new(sender.clone());
    system::spawn("editor", move || {
        let mut input = std::io::stdin().lock();
        while let Some(read) = Message::read(&mut input).transpose() {
            if sender.send(read.map_or_else(Happening::Garbled, Happening::Message)).is_err() {
                return;
            }
        }
        // Nobody listens any more if the server has ended first.
        let _ = sender.send(Happening::Gone);
    });
    for happening in happenings {
        let ending = server.hear(happening);
        for message in server.take_messages() {
            let written = message.write(&mut std::io::stdout().lock());
            written.map_err(|error| Stop::Environment(format!("cannot write to the editor: {error}")))?;
        }
        if let Some(ending) = ending {
            return ending.map_err(Stop::Environment);
        }
    }
    Ok(())
}
