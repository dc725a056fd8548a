//! A `rockery` that runs beside a test.

use crate::support::*;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

pub const CODE: &str = "open sesame";

/// It is killed when it is dropped.
pub struct Process {
    pub child: Child,
    /// Standard output and standard error, so far.
    said: [Arc<Mutex<String>>; 2],
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    pub fn start(project: &Project, args: &[&str]) -> Self {
        let mut command = project.command(args);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let said: [Arc<Mutex<String>>; 2] = Default::default();
        let pipes: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        let listen = |(pipe, text): (Box<dyn Read + Send>, Arc<Mutex<String>>)| {
            std::thread::spawn(move || {
                for line in BufReader::new(pipe).lines() {
                    *text.lock().unwrap() += &(line.unwrap() + "\n");
                }
            })
        };
        Self { child, readers: pipes.into_iter().zip(said.clone()).map(listen).collect(), said }
    }

    pub fn host(project: &Project, level: &str, more: &[&str]) -> Self {
        Self::start(project, &[&["host", level, "--listen", "127.0.0.1:0", "--code", CODE, "--json"], more].concat())
    }

    pub fn join(&self, project: &Project, more: &[&str]) -> Self {
        Self::start(project, &[&["join", &self.address(), "--code", CODE, "--json"], more].concat())
    }

    pub fn line(&self, index: usize) -> String {
        let line = || self.said[0].lock().unwrap().lines().nth(index).map(String::from);
        assert!(in_time(|| line().is_some()), "it has only said: {}", self.complaints());
        line().unwrap()
    }

    pub fn address(&self) -> String {
        self.line(0).strip_prefix("listening on ").unwrap().into()
    }

    fn complaints(&self) -> String {
        self.said[1].lock().unwrap().clone()
    }

    #[track_caller]
    pub fn until_it_says(&self, words: &str) {
        assert!(in_time(|| self.complaints().contains(words)), "`{words}` is missing from: {}", self.complaints());
    }

    pub fn give(&mut self, words: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{words}").unwrap();
    }

    pub fn give_last(&mut self, words: &str) {
        self.give(words);
        self.child.stdin = None;
    }

    #[track_caller]
    pub fn end(mut self) -> Outcome {
        assert!(in_time(|| self.child.try_wait().unwrap().is_some()), "it never ended: {}", self.complaints());
        self.readers.drain(..).for_each(|reader| reader.join().unwrap());
        let out = self.said[0].lock().unwrap().clone();
        Outcome { status: self.child.wait().unwrap().code().unwrap_or(-1), out, err: self.complaints() }
    }

    /// The JSON that it ends with.
    #[track_caller]
    pub fn state(self) -> Value {
        let done = self.end();
        assert_eq!(done.status, 0, "{}", done.err);
        assert!(!done.err.contains("differ"), "{}", done.err);
        serde_json::from_str(done.out.lines().last().unwrap()).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
