//! A run is a pure function of content, seed and inputs.

use crate::support::*;
use proptest::prelude::*;
use rockery::authoring::edit::paint;
use rockery::engine::content::grid::{CellPos, Piece};
use rockery::engine::content::input::{Input, Press};
use rockery::engine::content::theme::{KindId, Theme};
use rockery::engine::run::{Run, Setup};
use rockery::engine::world::{Dice, World};
use rockery::play::controls::Controls;
use std::sync::LazyLock;

pub static LEVELS: LazyLock<Vec<Setup>> =
    LazyLock::new(|| bundled("").into_iter().filter(|setup| setup.level.size.area() < 2000).collect());

/// Input that holds each choice for a few ticks, as a person would.
pub fn random_inputs(theme: &Theme, seed: u64, ticks: usize) -> Vec<Input> {
    let mut dice = Dice::new(seed);
    let mut inputs = Vec::new();
    let actions: Vec<_> = theme.actions.iter().filter(|(name, _)| *name != "die").collect();
    while inputs.len() < ticks {
        let press = |dice: &mut Dice| {
            let (name, action) = actions[dice.between(0, actions.len() as i64 - 1) as usize];
            let args = action
                .args
                .iter()
                .map(|_| if theme.scene.is_some() { dice.between(-200, 200) } else { dice.between(0, 12) })
                .collect();
            Press { args, ..Press::new(name.as_str(), dice.between(1, theme.players.into()) as u8) }
        };
        let input: Input = (0..dice.between(0, 2)).map(|_| press(&mut dice)).collect();
        inputs.extend(std::iter::repeat_n(input, dice.between(1, 12) as usize));
    }
    inputs
}

/// The level with random kinds painted over some of its cells.
pub fn scribbled(setup: &Setup, dice: &mut Dice, cells: usize) -> Setup {
    let theme = setup.theme();
    let mut level = (*setup.level).clone();
    let kinds: Vec<KindId> =
        theme.kind_ids().filter(|&kind| !theme[kind].hidden && !paint::is_listed(theme, kind)).collect();
    for _ in (0..cells).filter(|_| !kinds.is_empty()) {
        let pos = CellPos::new(
            dice.between(0, level.size.width.into()) as i32,
            dice.between(0, level.size.height.into()) as i32,
        );
        paint::place(&mut level, theme, &Piece::new(kinds[dice.between(0, kinds.len() as i64 - 1) as usize]), pos);
    }
    Setup::new(setup.rules.clone(), level)
}

/// The rules loaded anew, with one tuning value at one of its limits.
pub fn retuned(setup: &Setup, dice: &mut Dice) -> Setup {
    let tunings = setup.theme().kinds.iter().flat_map(|kind| kind.tuning.iter().map(move |field| (kind, field)));
    let limits = tunings.filter(|(_, field)| field.default.as_number().is_some()).flat_map(|(kind, field)| {
        [field.min, field.max].into_iter().flatten().map(move |limit| format!("{}.{}={limit}", kind.name, field.name))
    });
    let limits: Vec<String> = limits.collect();
    let chosen = limits.get(dice.between(0, limits.len() as i64) as usize).cloned();
    setup.with_overrides(chosen.as_slice()).unwrap()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_same_seed_and_input_give_the_same_hashes_compiled_and_plain(level in 0..LEVELS.len(), seed: u64) {
        let mut dice = Dice::new(seed);
        let setup = scribbled(&LEVELS[level], &mut dice, (seed % 80) as usize);
        let mut runs = [false, false, true].map(|plain| {
            let mut run = Run::new(setup.clone(), seed).unwrap();
            run.machine.plain = plain;
            run
        });
        for input in random_inputs(setup.theme(), seed, 90) {
            let edit = (dice.between(0, 25) == 0).then(|| scribbled(&runs[0].setup, &mut dice, 4));
            let edit = edit.or_else(|| (dice.between(0, 60) == 0).then(|| retuned(&runs[0].setup, &mut dice)));
            for run in &mut runs {
                for edit in edit.iter() { run.change(edit.clone(), &[]).unwrap(); }
                run.step(&input).unwrap();
            }
            prop_assert_eq!([runs[1].hash(), runs[2].hash()], [runs[0].hash(); 2]);
        }
    }

    #[test]
    fn a_clone_a_saved_world_and_a_seek_carry_on_as_the_original_does(level in 0..LEVELS.len(), seed: u64, split in 0..60usize) {
        let setup = &LEVELS[level];
        let inputs = random_inputs(setup.theme(), seed, 90);
        let mut original = Run::new(setup.clone(), seed).unwrap();
        original.play(&inputs[..split]).unwrap();
        let tick = original.world().tick;
        let hash = original.hash();
        let saved = serde_json::from_str(&original.world().save(setup.theme()).to_string()).unwrap();
        let copies = [original.world().clone(), World::restore(&saved, setup.theme()).unwrap()];
        original.play(&inputs[split..]).unwrap();
        for world in copies {
            let mut copy = Run::resume(setup.clone(), seed, world);
            copy.play(&original.inputs()[tick as usize..]).unwrap();
            prop_assert_eq!(copy.hash(), original.hash());
        }
        original.seek(tick);
        prop_assert_eq!(original.hash(), hash);
    }
}

/// The first outputs of SplitMix64 from state 0, as its authors publish them.
#[test]
fn the_dice_are_splitmix64() {
    let mut dice = Dice(0);
    let rolls = [(); 2].map(|()| dice.between(i64::MIN, i64::MAX).wrapping_sub(i64::MIN) as u64);
    assert_eq!(rolls, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}

#[test]
fn no_tap_is_lost_between_ticks() {
    let theme = bundled("boulder")[0].rules.theme.clone();
    let mut controls = Controls::default();
    controls.press(Press::new("left", 2), &theme);
    for action in ["right", "right", "up"] {
        controls.press(Press::new(action, 1), &theme);
        controls.release(&Press::new(action, 1));
    }
    let ticks = [(); 4].map(|()| controls.take(&theme).to_string());
    assert_eq!(ticks, ["right+p2.left", "right+p2.left", "up+p2.left", "p2.left"]);
}
