//! Three scripts as a newcomer would write them, which lie beside this file, and the same in Rust.

use rockery::engine::content::value::Value;
use rockery::engine::run::Run;
use std::collections::HashMap;

pub struct Case {
    /// The name of its scenario, and of its function in `cases.lua`.
    pub name: &'static str,
    pub title: &'static str,
    pub ticks: usize,
    pub checksum: fn(&Run) -> i64,
    /// Plays that many ticks, and gives the checksum.
    pub native: fn(usize) -> i64,
}

pub const CASES: [Case; 3] = [
    Case { name: "life", title: "cellular automaton", ticks: 100, checksum: life_checksum, native: life },
    Case { name: "balls", title: "2,000 bouncing actors", ticks: 1000, checksum: balls_checksum, native: balls },
    Case { name: "moves", title: "scoring moves", ticks: 300, checksum: moves_checksum, native: moves },
];

fn checksum(numbers: impl Iterator<Item = i64>) -> i64 {
    numbers.fold(0, |sum, number| (sum * 31 + number) % 1_000_003)
}

fn life_checksum(run: &Run) -> i64 {
    let theme = run.setup.theme();
    let alive = run.world().layers[0].pieces().map(|piece| piece.named(&theme[piece.kind], "alive"));
    checksum(alive.map(|alive| alive.is_some_and(Value::is_on).into()))
}

fn life(ticks: usize) -> i64 {
    const SIDE: usize = 100;
    let inside = || (1..=SIDE).flat_map(|y| (1..=SIDE).map(move |x| (x, y)));
    let mut alive = vec![[false; SIDE + 2]; SIDE + 2];
    let mut seed = 1i64;
    for (x, y) in inside() {
        seed = seed * 16807 % 2_147_483_647;
        alive[y][x] = seed % 3 == 0;
    }
    let mut next = alive.clone();
    for _ in 0..ticks {
        for (x, y) in inside() {
            let block = alive[y - 1..=y + 1].iter().flat_map(|row| &row[x - 1..=x + 1]);
            let around = block.filter(|alive| **alive).count() - usize::from(alive[y][x]);
            next[y][x] = around == 3 || (around == 2 && alive[y][x]);
        }
        std::mem::swap(&mut alive, &mut next);
    }
    checksum(inside().map(|(x, y)| alive[y][x].into()))
}

fn spot_number(x: f64, y: f64) -> i64 {
    ((x + y).abs() * 1000.0) as i64
}

fn balls_checksum(run: &Run) -> i64 {
    checksum(run.world().actors.iter().map(|ball| spot_number(ball.x, ball.y)))
}

fn balls(ticks: usize) -> i64 {
    let ball = |n: i32| {
        [
            f64::from(n % 61) + 0.37,
            f64::from(n % 43) + 0.21,
            f64::from(n % 17 - 8) * 0.0713,
            f64::from(n % 13 - 6) * 0.0531,
        ]
    };
    let mut balls: Vec<[f64; 4]> = (0..2000).map(ball).collect();
    for _ in 0..ticks {
        for [x, y, vx, vy] in &mut balls {
            *vy += 0.02;
            *x += *vx;
            *y += *vy;
            if *x < 0.0 || *x > 63.0 {
                *vx = -*vx;
            }
            if *y > 47.0 {
                *y = 47.0;
                *vy = -*vy * 0.9;
            }
        }
    }
    checksum(balls.iter().map(|ball| spot_number(ball[0], ball[1])))
}

fn moves_checksum(run: &Run) -> i64 {
    run.world().vars[0].as_int().unwrap_or(-1)
}

#[derive(Clone, Copy)]
struct Unit {
    x: i64,
    y: i64,
    sort: &'static str,
    side: i64,
}

const SORTS: [&str; 4] = ["pawn", "archer", "knight", "tower"];
const STEPS: [[i64; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

fn moves(ticks: usize) -> i64 {
    let worth: HashMap<&str, i64> = SORTS.into_iter().zip([1, 3, 4, 6]).collect();
    checksum((0..ticks as i64).flat_map(|turn| best_moves(turn, &worth)))
}

/// What one turn adds to the checksum.
fn best_moves(turn: i64, worth: &HashMap<&str, i64>) -> [i64; 4] {
    let unit = |n: i64| Unit {
        x: (n * 7 + turn) % 12,
        y: (n * 5 + n / 12 + turn / 3) % 12,
        sort: SORTS[n as usize % 4],
        side: n / 24,
    };
    let units: Vec<Unit> = (0..48).map(unit).collect();
    let board: HashMap<String, Unit> = units.iter().map(|unit| (format!("{},{}", unit.x, unit.y), *unit)).collect();
    let (own, enemies): (Vec<Unit>, Vec<Unit>) = units.iter().partition(|unit| unit.side == 0);
    let mut moves = Vec::new();
    for (unit, [dx, dy]) in own.iter().flat_map(|unit| STEPS.map(|step| (unit, step))) {
        let (x, y) = (unit.x + dx, unit.y + dy);
        if !(0..12).contains(&x) || !(0..12).contains(&y) {
            continue;
        }
        let gain = match board.get(&format!("{x},{y}")) {
            Some(other) if other.side == unit.side => continue,
            Some(other) => 10 * worth[other.sort] - worth[unit.sort],
            None => 0,
        };
        let near = enemies.iter().filter(|enemy| (enemy.x - x).abs() + (enemy.y - y).abs() <= 2);
        moves.push((moves.len() as i64, unit.sort, gain - near.map(|enemy| worth[enemy.sort]).sum::<i64>()));
    }
    moves.sort_by_key(|&(number, _, score)| (-score, number));
    let total = |sort: &str| moves.iter().take(20).filter(|best| best.1 == sort).map(|best| best.2).sum::<i64>();
    SORTS.map(|sort| total(sort) + moves[0].0 + 1000)
}
