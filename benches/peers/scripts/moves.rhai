// A computer player's turn: lists the moves of 24 units, scores them, and takes the best few.
const WORTH = #{ pawn: 1, archer: 3, knight: 4, tower: 6 };
const SORTS = ["pawn", "archer", "knight", "tower"];
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

fn place(x, y) { `${x},${y}` }

fn distance(a, b) { abs(a.x - b.x) + abs(a.y - b.y) }

fn tick() {
    let turn = ticks_done();
    let units = [];
    let board = #{};
    for n in 0..48 {
        let unit = #{ x: (n * 7 + turn) % 12, y: (n * 5 + n / 12 + turn / 3) % 12, sort: SORTS[n % 4], side: n / 24 };
        units.push(unit);
        board[place(unit.x, unit.y)] = unit;
    }
    let enemies = units.filter(|unit| unit.side == 1);

    let moves = [];
    for unit in units.filter(|unit| unit.side == 0) {
        for step in STEPS {
            let to = #{ x: unit.x + step[0], y: unit.y + step[1] };
            if to.x < 0 || to.y < 0 || to.x >= 12 || to.y >= 12 { continue; }
            let score = 0;
            let other = board[place(to.x, to.y)];
            if other != () {
                if other.side == unit.side { continue; }
                score += 10 * WORTH[other.sort] - WORTH[unit.sort];
            }
            let near = enemies.filter(|enemy| distance(enemy, to) <= 2);
            score -= near.reduce(|sum, enemy| sum + WORTH[enemy.sort], 0);
            moves.push(#{ number: moves.len(), sort: unit.sort, score: score });
        }
    }

    moves.sort(|a, b| if a.score != b.score { b.score - a.score } else { a.number - b.number });
    let totals = #{};
    for move in moves.extract(0, 20) {
        totals[move.sort] = (totals[move.sort] ?? 0) + move.score;
    }
    for sort in SORTS {
        vars.checksum = (vars.checksum * 31 + (totals[sort] ?? 0) + moves[0].number + 1000) % 1000003;
    }
}
