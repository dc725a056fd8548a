//! Music and looping sounds, as `run --wav` hears them.

use crate::support::*;

const THEME: &str = r#"ticks_per_second = 10
music = "low"
tracks.low = { bpm = 60, steps = 1, voices = [{ wave = "sine", notes = "A3" }] }
tracks.high = { bpm = 60, steps = 1, voices = [{ wave = "sine", notes = "A5 ." }] }
sounds.hum = { wave = "sine", hz = 600, ms = 200 }
"#;

/// The left channel, cut into half seconds.
fn heard(project: &Project, level: &str, ticks: u32) -> Vec<Vec<i16>> {
    project.run(&[level, "--ticks", &ticks.to_string(), "--wav", "out.wav"]);
    let mut file = hound::WavReader::open(project.path("out.wav")).unwrap();
    let left: Vec<i16> = file.samples().step_by(2).map(Result::unwrap).collect();
    left.chunks_exact(file.spec().sample_rate as usize / 2).map(<[i16]>::to_vec).collect()
}

/// The pitch in each half second, to the nearest 20 Hz; 0 for silence.
fn pitches(halves: &[Vec<i16>]) -> Vec<usize> {
    let rises = |half: &Vec<i16>| {
        let loud: Vec<bool> = half.iter().filter(|sample| sample.abs() > 50).map(|sample| *sample > 0).collect();
        loud.windows(2).filter(|pair| !pair[0] && pair[1]).count()
    };
    halves.iter().map(|half| (rises(half) * 2 + 10) / 20 * 20).collect()
}

#[test]
fn a_tune_loops_and_a_level_may_name_another_or_none() {
    let project = Project::with_game(THEME, "", &["."]);
    assert_eq!(pitches(&heard(&project, "a", 25)), [220; 5]);
    project.change("scenarios/a.toml", "[map]", "music = 'high'\n[map]");
    assert_eq!(pitches(&heard(&project, "a", 30)), [880, 880, 0, 0, 880, 880]);
    project.change("scenarios/a.toml", "'high'", "''");
    assert_eq!(pitches(&heard(&project, "a", 10)), [0, 0]);
}

#[test]
fn a_script_changes_the_track_and_fades_it_out() {
    let script = r#"fn tick() { if ticks_done() == 10 { music("high", 0); } if ticks_done() == 30 { music((), 1); } }"#;
    let halves = heard(&Project::with_game(THEME, script, &["."]), "a", 60);
    assert_eq!(pitches(&halves)[..4], [220, 220, 880, 880]);
    let peaks: Vec<i16> = halves.iter().map(|half| *half.iter().max().unwrap()).collect();
    assert!(peaks[7] > 0 && peaks[7] < peaks[6] * 2 / 3 && peaks[10] == 0, "{peaks:?}");
}

#[test]
fn a_track_goes_on_into_the_next_level() {
    let project = Project::with_game(&THEME.replace("= \"low\"", "= \"high\""), "", &["."]);
    let unbroken = heard(&project, "a", 30);
    project.write("scripts/game.rhai", r#"fn tick() { if ticks_done() == 6 { go_to("a"); } }"#);
    project.write("scenarios/campaign.toml", "format = 1");
    assert!(heard(&project, "scenarios/campaign.toml", 30) == unbroken);
}

#[test]
fn a_sound_loops_until_it_is_stopped() {
    let script =
        r#"fn start() { music((), 0); loop_sound("hum"); } fn tick() { if ticks_done() == 14 { stop_sound("hum"); } }"#;
    let found = pitches(&heard(&Project::with_game(THEME, script, &["."]), "a", 25));
    assert!(found[..2].iter().all(|hz| (560..=600).contains(hz)) && found[4] == 0, "{found:?}");
}

#[test]
fn a_file_longer_than_any_sound_plays_to_its_end_and_begins_again() {
    let project = Project::with_game("ticks_per_second = 1\nmusic = 'long'\ntracks.long = 'long.wav'", "", &["."]);
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut file = hound::WavWriter::create(project.write("assets/long.wav", ""), spec).unwrap();
    for at in 0..8000 * 70 {
        let hz = if at < 8000 * 68 { 200.0 } else { 400.0 };
        file.write_sample(((f64::from(at) / 8000.0 * hz * std::f64::consts::TAU).sin() * 9000.0) as i16).unwrap();
    }
    file.finalize().unwrap();
    assert_eq!(pitches(&heard(&project, "a", 72))[134..142], [200, 200, 400, 400, 400, 400, 200, 200]);
}

#[test]
fn mistakes_in_music_are_found_at_load() {
    let project = Project::with_game(&THEME.replace("A5 .", "A5 H2"), "", &["."]);
    assert_mentions(&project.check(&[]).join("\n"), &["g.toml:8:", "`H2` is no note"]);
    let project = Project::with_game(THEME, r#"fn start() { music("hihg"); }"#, &["."]);
    assert_mentions(&project.check(&[]).join("\n"), &["game.rhai:1:", "did you mean `high`"]);
    let project = Project::with_game("tracks.broken = 'broken.ogg'", "", &["."]);
    project.write("assets/broken.ogg", "no music");
    assert_mentions(&project.check(&[]).join("\n"), &["g.toml:5:", "error", "broken.ogg"]);
}
