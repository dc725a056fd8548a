//! Sounds and packs from other programs, and packs for other machines.

use crate::app::Window;
use crate::support::*;
use egui::Key;
use rockery::engine::content::pack::Pack;
use rockery::engine::content::sound::{Sound, Voice};
use rockery::host::desktop::disk;
use std::io::Write;

/// A mono WAV of 8,000 samples a second. `extra` ends its format chunk.
fn wav(codec: u16, bits: u16, block_bytes: u16, extra: &[u8], data: &[u8]) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let words = [codec, 1, 8000, 0, 8000, 0, block_bytes, bits].map(u16::to_le_bytes).concat();
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &[&words, extra].concat()), &chunk(b"data", data)].concat())
}

fn samples(file: Vec<u8>) -> usize {
    Sound::new(Voice::File("a.wav".into(), file.into()), 1.0, Default::default()).samples().data.len()
}

#[test]
fn adpcm_and_a_wav_that_understates_its_length_play() {
    // A block of 36 bytes has one sample in its header of four, and two in each other byte.
    assert_eq!(samples(wav(0x11, 4, 36, &[2, 0, 65, 0], &[[0; 4].as_slice(), &[0x17; 32]].concat().repeat(2))), 130);
    let mut short = wav(1, 16, 2, &[], &[7; 200]);
    short[4..8].copy_from_slice(&200u32.to_le_bytes());
    assert_eq!(samples(short), 100);
}

#[test]
fn a_sound_that_cannot_play_is_refused_by_its_codec_or_its_damage() {
    let project = Project::new();
    for (file, says) in [
        ([&b"OggS"[..], &[0; 24], b"OpusHead", &[0; 40]].concat(), "its codec is Opus"),
        (wav(0x31, 0, 65, &[2, 0, 64, 1], &[0; 65]), "its codec is GSM"),
        (wav(1, 16, 2, &[], &[7; 200])[..30].to_vec(), "it is cut short"),
        (b"Dear diary".to_vec(), "it is not a WAV, OGG, MP3 or FLAC sound"),
    ] {
        project.write("assets/a.wav", file);
        assert_mentions(&project.check(&["assets/a.wav"]).concat(), &[says]);
    }
}

#[test]
fn a_zip_with_old_dos_names_is_read() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("scenarios/h_hle.toml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(level("boulder", &["@E"]).as_bytes()).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(5).position(|name| name == b"h_hle") {
        bytes[at + 1] = 0x94;
    }
    let pack = Pack::from_bytes("a.zip".as_ref(), &bytes).unwrap();
    assert_eq!(pack.tree.keys().collect::<Vec<_>>(), ["scenarios/höhle.toml"]);
}

/// A project whose level passes the game's checks.
fn packable(script: &str) -> Project {
    let project = Project::with_robot(script);
    project.change("scenarios/a.toml", " @#", "E@#");
    project
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_will_not_unpack_everywhere_is_a_warning() {
    for (names, says) in [
        (&["scripts/Gem.rhai", "scripts/gem.rhai"][..], "cannot tell it from `scripts/Gem.rhai`"),
        (&["scripts/Lib/a.rhai", "scripts/lib/b.rhai"], "cannot tell it from `scripts/Lib`"),
        (&["scripts/aux.rhai"], "keeps the name `AUX`"),
        (&["scripts/com1/a.rhai"], "keeps the name `COM1`"),
        (&["scripts/why?.rhai"], "allows no `?`"),
    ] {
        let project = packable("");
        for name in names {
            project.write(name, "");
        }
        let done = project.rockery(&["pack", ".", "--out", "p.rockery"]);
        assert_eq!(done.status, 0);
        assert_mentions(&done.err, &["warning", "will not unpack everywhere", says]);
    }
}

#[test]
fn a_pack_holds_every_file_that_a_theme_names_and_says_what_it_leaves_out() {
    let project = packable("");
    project.write("scripts/robot.txt", "fn tick() {}");
    project.change("themes/mod.toml", "robot.rhai", "robot.txt");
    project.write("scenarios/more.sok", "#####\n#@$.#\n#####\n");
    assert_mentions(&project.rockery(&["pack", ".", "--out", "p.rockery"]).err, &["more.sok", "left out"]);
    assert_eq!(project.rockery(&["run", "p.rockery"]).status, 0);
}

#[test]
fn making_a_pack_shows_its_progress_can_be_cancelled_and_keeps_its_title() {
    let project = packable("fn tick() { for n in 0..20000 { this.anger += roll(0, 1); } }");
    project.change("scenarios/a.toml", "[map]", "ticks_per_second = 240\nsettings.time = 9999\n[map]");
    // Replaying this would take hours.
    project.write("scenarios/a.replay", "format = 1\ninput = '.*2000000'\n");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    let make = |window: &mut Window, title: &str| {
        window.click("File");
        window.click_containing("Make a pack…");
        window.chord(egui::Modifiers::COMMAND, if title.is_empty() { Key::End } else { Key::A });
        window.type_text(title);
        window.click("Choose where…");
        window.type_text(&project.path("p").display().to_string());
        window.click("Save");
    };
    make(&mut window, "Robots");
    window.until_shown("a.replay");
    window.click("Cancel");
    assert!(!window.shows("Making the pack") && !project.path("p.rockery").exists());

    std::fs::remove_file(project.path("scenarios/a.replay")).unwrap();
    make(&mut window, "");
    window.until_shown("Packed 1 theme");
    assert_eq!(Pack::read(&disk::with_embedded(), &project.path("p.rockery")).unwrap().manifest.title, "Robots");
}
