//! Each reader of ours, fed any bytes. The fuzzer in `fuzz/` runs these, and so does a test over what it found.

use rockery::authoring::edit::scenario_text;
use rockery::authoring::import::{self, Import};
use rockery::engine::content::campaign::Campaign;
use rockery::engine::content::files::{Files, Tree};
use rockery::engine::content::input::Input;
use rockery::engine::content::pack::Pack;
use rockery::engine::content::replay::Replay;
use rockery::engine::content::scenario::Scenario;
use rockery::engine::content::theme::Theme;
use rockery::engine::content::{node::Node, rule_test};
use rockery::engine::problem::Problems;
use rockery::engine::run::edits::Edits;
use rockery::engine::run::{Loader, Run};
use rockery::engine::world::{Start, World};
use rockery::host::desktop::disk;
use rockery::play::network::keepsake::Keepsake;
use rockery::play::network::messages::ToGuest;
use rockery::play::network::{Guest, Host, Introduction, LinkEvent, LinkId, Links, Order, Side};
use rockery::play::playback::{Instruction, Pacer};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

pub type Reader = fn(&[u8], &Problems);

pub const READERS: [(&str, Reader); 11] = [
    ("bdcff", bdcff),
    ("foreign", foreign),
    ("scenario", scenario),
    ("theme", theme),
    ("script", script),
    ("test", test),
    ("replay", replay),
    ("campaign", campaign),
    ("pack", pack),
    ("world", world),
    ("network", network),
];

static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
    let files = disk::with_embedded();
    let paths = files.list(&files.builtin().join("themes"));
    paths.iter().filter_map(|path| Theme::load(&files, path, &Problems::default())).collect()
});

/// A project in memory, and the path of its first file.
pub fn project(contents: &[(&str, &[u8])]) -> (Files, PathBuf) {
    let mut files = disk::with_embedded();
    let root = Path::new("<fuzz>");
    files.mount(root, contents.iter().map(|(name, bytes)| (name.into(), (*bytes).into())).collect::<Tree>());
    (files, root.join(contents[0].0))
}

fn with_theme(bytes: &[u8], problems: &Problems) -> Option<(Node, &'static Theme)> {
    let (files, path) = project(&[("a.toml", bytes)]);
    let node = Node::load(&files, &path, problems)?;
    let theme = THEMES.iter().find(|theme| node.get("theme").and_then(Node::as_text) == Some(&theme.id));
    Some((node, theme.unwrap_or(&THEMES[0])))
}

fn foreign(bytes: &[u8], problems: &Problems) {
    let import = Import::from_bytes(&disk::with_embedded(), Path::new("a"), bytes, "de_AT");
    problems.extend(import.iter().flat_map(Import::all_problems));
}

/// Every cave that is not refused has to load, and to be fit for export.
fn bdcff(bytes: &[u8], problems: &Problems) {
    let (mut files, path) = (disk::with_embedded(), Path::new("<fuzz>/a.bd"));
    let Some(import) = Import::from_bytes(&files, path, &[b"[BDCFF]\n", bytes].concat(), "") else { return };
    problems.extend(import.all_problems());
    import.mount_in(&mut files);
    let theme = THEMES.iter().find(|theme| theme.id == "classic").unwrap();
    for level in import.counted_levels().iter().filter(|level| level.is_sound()).take(3) {
        let own = Problems::default();
        let read = Scenario::read(&Node::load(&files, &path.join(&level.file), &own).unwrap(), theme, &own);
        let text = import::bdcff::writing::text(&read, theme, None, &own);
        assert!(text.is_some(), "{:?}", own.into_vec());
    }
}

fn scenario(bytes: &[u8], problems: &Problems) {
    let Some((node, theme)) = with_theme(bytes, problems) else { return };
    let level = Scenario::read(&node, theme, problems);
    if !problems.has_errors() {
        Start::new(&level, theme).world.hash(theme);
        let _ = scenario_text::write(&level, &level, theme);
    }
}

fn theme(bytes: &[u8], problems: &Problems) {
    let (files, path) = project(&[("themes/a.toml", bytes)]);
    Theme::load(&files, &path, problems);
}

fn script(bytes: &[u8], problems: &Problems) {
    let theme = b"format = 1\nlayers.cave.default = 'a'\nvars.score = 0\nkinds.a = { script = 'a.rhai', state.b = 0 }";
    let level = b"format = 1\ntheme = 'a'\nlegend.a = 'a'\nmap.cave = 'aa'";
    let (files, path) = project(&[("scenarios/a.toml", level), ("themes/a.toml", theme), ("scripts/a.rhai", bytes)]);
    let setup = Loader::default().setup(&files, &path, None, problems).filter(|_| !problems.has_errors());
    if let Some(Ok(mut run)) = setup.map(|setup| Run::new(setup, 1)) {
        let _ = run.step(&Input::default());
    }
}

fn test(bytes: &[u8], problems: &Problems) {
    with_theme(bytes, problems).map(|(node, theme)| rule_test::read_all(&node, theme, problems));
}

fn replay(bytes: &[u8], problems: &Problems) {
    let (files, path) = project(&[("a.replay", bytes)]);
    let Some(replay) = Replay::load(&files, &path, problems) else { return };
    replay.inputs(&THEMES[bytes.len() % THEMES.len()], problems);
    if !replay.edits.is_empty() {
        let level = files.builtin().join("scenarios/boulder/first-steps.toml");
        problems.take(Edits::of(&replay, &Loader::default().setup(&files, &level, None, problems).unwrap()));
    }
}

fn campaign(bytes: &[u8], problems: &Problems) {
    let (files, path) = project(&[("campaign.toml", bytes), ("a.toml", b""), ("b.toml", b"")]);
    let campaign = Campaign::load(&files, path.parent().unwrap(), problems);
    assert!(
        (0..campaign.stages.len()).filter_map(|stage| campaign.after(stage)).all(|next| next < campaign.stages.len())
    );
}

fn pack(bytes: &[u8], problems: &Problems) {
    match Pack::from_bytes(Path::new("a.rockery"), bytes) {
        Ok(pack) => assert!(pack.tree.keys().all(|name| name.is_relative() && name.iter().all(|part| part != ".."))),
        Err(refusal) => problems.extend(refusal),
    }
}

fn world(bytes: &[u8], _: &Problems) {
    let Ok(game) = serde_json::from_slice::<serde_json::Value>(bytes) else { return };
    let theme = THEMES.iter().find(|theme| game["theme"] == theme.id).unwrap_or(&THEMES[0]);
    World::restore(&game["world"], theme).map(|world| world.hash(theme));
}

/// Keeps what is sent over it.
#[derive(Clone, Default)]
struct Outbox(Arc<Mutex<Vec<Arc<[u8]>>>>);

impl Links for Outbox {
    fn send(&mut self, _: LinkId, message: Arc<[u8]>) {
        self.0.lock().unwrap().push(message);
    }

    fn close(&mut self, _: LinkId) {}
}

/// Each line is a message to whichever side can read it, in a game that a guest has joined. Then the two talk on.
fn network(bytes: &[u8], problems: &Problems) {
    let theme = b"format = 1\nplayers = 2\nscript = 'a.rhai'\nlayers.cave.default = 'a'\nvars.score = 0\n\
        kinds.a = {}\nkinds.b = { actor = true, state.c = 0 }\nactions.go = {}\nactions.aim.args = ['x']";
    let script = b"fn tick() { if held(\"go\", 2) { vars.score += 1; } if held(\"aim\") { ask(\"?\"); } }";
    let level = b"format = 1\ntheme = 'a'\nlegend.a = 'a'\nmap.cave = 'aa'\nobjects = [{ kind = 'b', x = 0, y = 0 }]";
    let (files, path) = project(&[("scenarios/a.toml", level), ("themes/a.toml", theme), ("scripts/a.rhai", script)]);
    let setup = Loader::default().setup(&files, &path, None, problems).unwrap();
    let outboxes = [Outbox::default(), Outbox::default()];
    let mut host = Host::new(Box::new(outboxes[0].clone()), Introduction::default());
    let mut guest = Guest::new(Box::new(outboxes[1].clone()), Introduction { key: 1, ..Introduction::default() });
    let mut now = Duration::ZERO;
    let event = |event| Instruction::Network(Order::Link(event));
    host.handle(Instruction::Start { number: 0, setup, seed: 1, resumed: None }, now);
    host.handle(event(LinkEvent::Opened(LinkId(0))), now);
    guest.handle(event(LinkEvent::Opened(LinkId(0))), now);
    for (index, line) in [&[][..]; 3].into_iter().chain(bytes.split(|byte| *byte == b'\n')).take(60).enumerate() {
        now += Duration::from_millis(70);
        if index == 2 {
            host.handle(Instruction::Network(Order::Announce(None, Default::default())), now);
        }
        let is_for_the_guest = ToGuest::from_bytes(line).is_ok();
        outboxes[usize::from(!is_for_the_guest)].0.lock().unwrap().extend((!line.is_empty()).then(|| line.into()));
        for (side, from) in [(&mut host as &mut dyn Pacer, &outboxes[1]), (&mut guest, &outboxes[0])] {
            for message in std::mem::take(&mut *from.0.lock().unwrap()) {
                side.handle(event(LinkEvent::Heard(LinkId(0), Arc::new(message.to_vec()))), now);
            }
            side.advance(now);
            side.publish(now);
        }
    }
    let world = guest.playback().run().map(|run| run.world().clone());
    if let Some((history, world)) = guest.history().zip(world) {
        Keepsake::of(history, &world, guest.lobby(), &files);
    }
}

/// Reads, and prints the problems as the command line would.
pub fn feed(reader: Reader, bytes: &[u8]) -> String {
    let bytes = bytes.to_vec();
    let problems = Problems::default();
    let read = move || {
        reader(&bytes, &problems);
        problems.into_vec().iter().map(ToString::to_string).collect()
    };
    rockery::host::desktop::system::spawn("reader", read).join().unwrap()
}
