//! `rockery lsp`, as an editor meets it. `.ci/neovim` tries it with a real one.

use crate::support::*;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

struct Editor<'a> {
    project: &'a Project,
    server: Child,
    output: BufReader<ChildStdout>,
    requests: i32,
}

impl<'a> Editor<'a> {
    fn start(project: &'a Project) -> Self {
        let mut server = project.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { project, server, output, requests: 0 };
        editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.project.path(name).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.into(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                let response = json!(response);
                return response["error"]["message"]
                    .as_str()
                    .map_or(Ok(response["result"].clone()), |why| Err(why.into()));
            }
        }
    }

    /// Opens a file with a text that is not saved, and gives the place of the `|` in it.
    fn open(&mut self, name: &str, text: &str) -> Value {
        let document = json!({ "uri": self.uri(name), "languageId": "", "version": 1, "text": text.replace('|', "") });
        self.send(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": document })));
        let before = text.split('|').next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position, "context": { "includeDeclaration": true } })
    }

    fn ask(&mut self, what: &str, name: &str, text: &str) -> Value {
        let place = self.open(name, text);
        self.request(&format!("textDocument/{what}"), place).unwrap()
    }

    fn completions(&mut self, name: &str, text: &str) -> Vec<String> {
        let items = self.ask("completion", name, text);
        items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().into()).collect()
    }

    fn rename(&mut self, name: &str, text: &str, new: &str) -> Result<Value, String> {
        let mut place = self.open(name, text);
        place["newName"] = new.into();
        self.request("textDocument/rename", place)
    }

    fn next_problems(&mut self, name: &str) -> Value {
        loop {
            if let Message::Notification(told) = Message::read(&mut self.output).unwrap().unwrap()
                && told.params["uri"] == self.uri(name)
            {
                return told.params["diagnostics"].clone();
            }
        }
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

const SCRIPT: &str = "scripts/robot.rhai";

#[test]
fn a_problem_in_unsaved_text_is_placed_in_utf16_and_goes_when_the_theme_changes_on_disk() {
    let project = Project::with_robot("");
    let mut editor = Editor::start(&project);
    editor.open(SCRIPT, "fn tick() { /* é😀 */ put(\"up\", \"lava\"); }");
    let problems = editor.next_problems(SCRIPT);
    assert_mentions(problems[0]["message"].as_str().unwrap(), &["lava"]);
    let range = &problems[0]["range"];
    assert!([32, 33].contains(&range["start"]["character"].as_i64().unwrap()), "{range}");
    project.write("themes/mod.toml", format!("{ROBOT_THEME}[kinds.lava]\nglyph = 'L'\nsprite = false\n"));
    assert_eq!(editor.next_problems(SCRIPT), json!([]));
}

#[test]
fn completion_suits_the_place_in_scripts_themes_and_levels() {
    let project = Project::with_robot("");
    let mut editor = Editor::start(&project);
    for (file, text, wanted, unwanted) in [
        (SCRIPT, "fn tick() { /* 😀 */ put(\"up\", \"|\") }", "stone", "down"),
        (SCRIPT, "fn tick() { this.| }", "anger", "win"),
        (SCRIPT, "fn tick() { if at(\"up\").kind == \"|\" {} }", "robot", "anger"),
        (SCRIPT, "fn other(far) {}\nfn tick() { let near = 1; | }", "near", "far"),
        (SCRIPT, "fn |", "tick", "put"),
        ("scenarios/a.toml", "format = 1\ntheme = \"|\"", "mod", "stone"),
        ("scenarios/a.toml", "format = 1\ntheme = 'mod'\n[[objects]]\nkind = 'robot'\n|", "anger", "glyph"),
        ("themes/mod.toml", "format = 1\nextends = 'boulder'\n[kinds.robot]\n|", "glyph", "extends"),
        ("themes/mod.toml", "format = 1\nextends = 'boulder'\n[kinds.robot]\nscript = '|'", "robot.rhai", "stone"),
    ] {
        let all = editor.completions(file, text);
        assert!(all.iter().any(|own| own == wanted) && all.iter().all(|own| own != unwanted), "{text}: {all:?}");
    }
    assert_eq!(editor.completions(SCRIPT, "// this.|"), [""; 0]);
}

#[test]
fn hover_and_signatures_have_the_reference_and_the_theme() {
    let project = Project::with_robot("");
    project.change("themes/mod.toml", "anger = 0", "anger = { default = 0, help = 'How <b>cross</b> it is.' }");
    let mut editor = Editor::start(&project);
    let hover = editor.ask("hover", SCRIPT, "fn tick() { this.an|ger += 1; }");
    assert_mentions(hover["contents"]["value"].as_str().unwrap(), &["anger", r"How \<b\>cross"]);
    let help = editor.ask("signatureHelp", SCRIPT, "fn tick() { put(\"a, b\", |");
    assert!(help["signatures"][0]["label"].as_str().unwrap().starts_with("put("));
    assert_eq!(help["activeParameter"], 1);
}

#[test]
fn definitions_lead_into_the_theme_and_into_a_readable_copy_of_what_is_built_in() {
    let project = Project::with_robot("");
    let mut editor = Editor::start(&project);
    let own = editor.ask("definition", SCRIPT, "fn tick() { this.str|ide; }");
    assert_eq!((&own[0]["uri"], &own[0]["range"]["start"]["line"]), (&json!(editor.uri("themes/mod.toml")), &json!(8)));
    let built_in = editor.ask("definition", SCRIPT, "fn tick() { put(\"up\", \"sto|ne\"); }");
    assert!(built_in[0]["uri"].as_str().unwrap().ends_with("themes/boulder.toml"), "{built_in}");
}

#[test]
fn uses_and_renaming_cross_files_and_leave_namesakes_alone() {
    let project = Project::with_robot("");
    project
        .write("scenarios/b.toml", level("mod", &["#@ #"]) + "[[objects]]\nkind = 'robot'\nx = 2\ny = 0\nanger = 3\n");
    let mut editor = Editor::start(&project);
    let script = "fn tick() { let anger = \"é😀 anger\"; this.an|ger += anger.len(); }";
    assert_eq!(editor.ask("references", SCRIPT, script).as_array().unwrap().len(), 3);
    let changes = &editor.rename(SCRIPT, script, "fury").unwrap()["changes"];
    let edit = |line: u32, from: u32| {
        let range =
            json!({ "start": { "line": line, "character": from }, "end": { "line": line, "character": from + 5 } });
        json!([{ "range": range, "newText": "fury" }])
    };
    let wanted = [(SCRIPT, edit(0, 42)), ("themes/mod.toml", edit(11, 0)), ("scenarios/b.toml", edit(11, 0))];
    assert_eq!(*changes, Value::Object(wanted.into_iter().map(|(name, edit)| (editor.uri(name), edit)).collect()));
    assert_mentions(&editor.rename(SCRIPT, script, "stride").unwrap_err(), &["stride"]);
    assert_mentions(
        &editor.rename(SCRIPT, "fn tick() { put(\"up\", \"sto|ne\"); }", "rock").unwrap_err(),
        &["built-in"],
    );
}

#[test]
fn every_place_in_half_written_text_gets_an_answer() {
    let project = Project::with_robot("");
    let mut editor = Editor::start(&project);
    let script = "import \"grav\nfn é(a, { let x = `${this.}😀` ; #{ k: \"\\\" }.k::/* [ is(\"up";
    let theme = "format = 1\r\n[kinds.\"é😀\".\nstate = { a = [1, { b = '''x\n[[";
    for (file, text) in [(SCRIPT, script), ("themes/mod.toml", theme)] {
        for (byte, _) in text.char_indices() {
            for marked in [format!("{}|{}", &text[..byte], &text[byte..]), format!("{}|", &text[..byte])] {
                let place = editor.open(file, &marked);
                for what in ["completion", "hover", "signatureHelp", "definition", "references"] {
                    editor.request(&format!("textDocument/{what}"), place.clone()).unwrap();
                }
            }
        }
    }
    assert_mentions(&editor.request("textDocument/hover", json!(5)).unwrap_err(), &["invalid type"]);
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
}

#[test]
fn a_field_is_renamed_with_the_pose_that_it_picks_and_in_the_kinds_that_are_like_its_own() {
    let project = Project::with_robot("");
    let more = "cr|oss = false\n[kinds.robot.sprite]\nfile = 'boulder/house.png'\nrows = ['calm', 'cross', 'gone']\nby = 'cross'\n";
    let theme = format!("{ROBOT_THEME}{more}[kinds.twin]\nlike = 'robot'\n");
    project.write(
        "scenarios/b.toml",
        level("mod", &["#@ #"]) + "[[objects]]\nkind = 'twin'\nx = 2\ny = 0\ncross = true\n",
    );
    let mut editor = Editor::start(&project);
    let changes = &editor.rename("themes/mod.toml", &theme, "angry").unwrap()["changes"];
    let counts = ["themes/mod.toml", "scenarios/b.toml"].map(|name| changes[editor.uri(name)].as_array().map(Vec::len));
    assert_eq!(counts, [Some(3), Some(1)]);
}
