//! Content from strangers: nothing in it may crash or hang the program, or reach outside its project.

use crate::support::*;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The command must end with status 1, which a crash does not, and say these things in words of its own.
#[track_caller]
fn refused(project: &Project, args: &[&str], says: &[&str]) {
    let done = project.rockery(args);
    assert_eq!(done.status, 1, "{args:?}: {}", done.err);
    let is_quoted_source =
        |line: &&str| line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().starts_with('|');
    assert_mentions(&done.err.lines().filter(|line| !is_quoted_source(line)).collect::<String>(), says);
}

#[test]
fn each_trap_of_rhai_is_an_error_at_its_line() {
    let traps = [
        ("let a = []; a.pad(9000, 0); a.for_each(|| { let b = []; b.pad(9000, 0); b.map(|n| n + 1); });", "limit"),
        ("loop { try { loop {} } catch {} }", "limit"),
        ("let s = \"a\"; s.pad(10, \"\"); throw \"pad came \" + \"back\";", "pad came back"),
        ("sleep(1000);", "`sleep`"),
        ("Fn(\"sle\" + \"ep\").call(1000);", "sleep"),
        ("eval(\"1\");", "eval"),
        ("Fn(\"ev\" + \"al\").call(\"1\");", "eval"),
        ("let f = Fn(\"tick\"); loop { f = f.curry(f); }", "`curry`"),
        ("let f = || 1; loop { let g = f; f = || g.call(); }", "limit"),
        ("let a = []; a.pad(60000, 0); let f = || 1; loop { let g = f; let b = a; f = || [g, b]; }", "limit"),
        ("import \"robot\" as again;", "import"),
        ("import \"/etc/passwd\" as secret;", "import"),
        ("let a = []; for n in 0..60000 { a = [take(a)]; } throw a.to_string();", "limit"),
        ("let s = \"x\"; loop { s += s; }", "limit"),
        ("let m = #{}; loop { m = #{ a: m, b: m }; }", "limit"),
        ("tick();", "limit"),
        ("send(this, \"tick\");", "limit"),
        ("post(this, \"tick\");", "limit"),
    ];
    for (code, says) in traps {
        let project = Project::with_robot(&format!("fn tick() {{\n{code}\n}}"));
        refused(&project, &["run", "scenarios/a.toml", "--ticks", "2"], &["robot.rhai:2:", says]);
    }
}

#[test]
fn rings_are_refused() {
    let project = Project::new();
    project.write("themes/a.toml", "format = 1\nextends = \"b\"\n");
    project.write("themes/b.toml", "format = 1\nextends = \"a\"\n");
    refused(&project, &["check", "themes/a.toml"], &["ring: a → b → a"]);
    project.write("themes/b.toml", "format = 1\nextends = \"boulder\"\nkinds.p.like = \"q\"\nkinds.q.like = \"p\"\n");
    refused(&project, &["check", "themes/a.toml"], &["`like` goes round in a ring"]);

    let project = Project::with_robot("fn tick() { ping::hit(); }");
    project.write("themes/mod.toml", format!("{ROBOT_THEME}[modules]\nping = \"ping.rhai\"\npong = \"pong.rhai\"\n"));
    project.write("scripts/ping.rhai", "fn hit() { pong::hit(); }");
    project.write("scripts/pong.rhai", "fn hit() { ping::hit(); }");
    refused(&project, &["run", "scenarios/a.toml", "--ticks", "1"], &["nested beyond the limit of 48"]);
}

#[test]
fn each_limit_on_content_is_named() {
    let project = Project::new();
    let check = |name: &str, contents: &[u8], says: &str| {
        project.write(name, contents);
        refused(&project, &["check", name], &[says]);
    };
    let repeated = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    check("scenarios/a.toml", b"format = 1\ntheme = \"boulder\"\nsize = [2049, 2]\n", "limit of 2048");
    check("scenarios/a.toml", &vec![b'#'; 33 << 20], "limit of 32 MB");
    let objects = repeated(20_001, &|_| "[[objects]]\nkind = \"pirate\"\nx = 0\ny = 0\n".into());
    check(
        "scenarios/a.toml",
        format!("format = 1\ntheme = \"gold_seeker\"\nsize = [2, 2]\n{objects}").as_bytes(),
        "limit of 20000",
    );
    let deep = format!("format = 1\ntheme = \"boulder\"\nsize = {}{}\n", "[".repeat(100_000), "]".repeat(100_000));
    check("scenarios/a.toml", deep.as_bytes(), "not valid TOML");
    let kinds = repeated(2001, &|n| format!("[kinds.k{n}]\n"));
    check("themes/t.toml", format!("format = 1\nextends = \"boulder\"\n{kinds}").as_bytes(), "limit of 2000 kinds");
    for n in 1..20 {
        drop(project.write(&format!("themes/t{n}.toml"), format!("format = 1\nextends = \"t{}\"\n", n + 1)))
    }
    check("themes/t.toml", b"format = 1\nextends = \"t1\"\n", "limit of 16 themes");
    check("scripts/a.rhai", "// long\n".repeat(140_000).as_bytes(), "limit of 1 MB");
    check("assets/a.png", &rockery::engine::content::picture::encode(&image::RgbaImage::new(4097, 1)), "4096");
}

#[test]
fn content_cannot_name_a_file_outside_its_project() {
    let outside = Project::new();
    let secret = outside.write("secret.rhai", "fn tick() {}");
    for name in ["../../secret.rhai", "..\\secret.rhai", secret.to_str().unwrap(), "C:secret.rhai"] {
        let project = Project::with_robot("");
        project.change("themes/mod.toml", "\"robot.rhai\"", &format!("'{name}'"));
        refused(&project, &["check"], &["not a name inside the project"]);
    }
    #[cfg(unix)]
    {
        let project = Project::with_robot("");
        std::os::unix::fs::symlink(&secret, project.path("scripts/unused.rhai")).unwrap();
        refused(&project, &["pack", ".", "--out", "p.rockery"], &["leads out of the project"]);
        project.change("themes/mod.toml", "robot.rhai", "unused.rhai");
        refused(&project, &["check"], &["leads out of the project"]);
    }
}

fn zipped(fill: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    add(&mut zip, "scenarios/a.toml", level("boulder", &["#@E#"]).as_bytes());
    fill(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn add(zip: &mut ZipWriter<Cursor<Vec<u8>>>, name: &str, contents: &[u8]) {
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(contents).unwrap();
}

/// Overwrites the unpacked size that the zip's directory gives for its last file.
fn claiming(size: u32, mut zip: Vec<u8>) -> Vec<u8> {
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_pack_that_reaches_outside_or_lies_is_refused_whole() {
    let named = |name: &str| zipped(|zip| add(zip, name, b"x"));
    let large = || zipped(|zip| add(zip, "assets/a.png", &[0; 100_000]));
    let packs = [
        (named("../evil.txt"), "not a name inside"),
        (named("themes/../../evil.txt"), "not a name inside"),
        (named("..\\evil.txt"), "not a name inside"),
        (named("/evil.txt"), "not a name inside"),
        (named("C:/evil.txt"), "not a name inside"),
        (named("scenarios\\a.toml"), "twice"),
        (named("scenarios/a.toml/b.toml"), "also a file"),
        (zipped(|zip| zip.add_symlink("scripts", "..", SimpleFileOptions::default()).unwrap()), "is a link"),
        (claiming(300 << 20, large()), "limit of 256 MB"),
        (claiming(40 << 20, large()), "limit of 32 MB"),
        (claiming(10, large()), "damaged"),
        (zipped(|zip| (0..20_000).for_each(|n| add(zip, &format!("assets/{n}"), b""))), "limit of 20000 files"),
        (zipped(|zip| add(zip, "pack.toml", b"format = 2\n")), "update Rockery"),
        (named("notes.txt")[..60].to_vec(), "damaged"),
        (Vec::new(), "not a pack"),
    ];
    for (bytes, says) in packs {
        let project = Project::new();
        project.write("p.rockery", bytes);
        for command in [
            &["check", "p.rockery"][..],
            &["verify", "p.rockery"],
            &["run", "p.rockery"],
            &["remix", "p.rockery", "--out", "a/b"],
        ] {
            refused(&project, command, &["p.rockery", says]);
        }
        assert_eq!(std::fs::read_dir(&project.root).unwrap().count(), 1, "nothing was written");
    }
}
