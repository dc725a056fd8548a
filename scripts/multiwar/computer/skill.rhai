// What sets the computer's three skills apart.

const EASY = #{
    dawdling: 0.35,     // the chance that a unit with no victory square in reach stays where it is
    blur: 0.6,          // the most that dice add to the score of a square
    caution: 0.0,       // scales its fear of the enemy's next turn
    drive: 1.0,         // scales the worth of getting nearer to a goal
    aims: false,        // it picks its targets, rather than taking any
    posts: false,       // it shares out the victory squares before the other units move
    garrisons: false,   // it puts its best units on those, guards them and leaves room for recruits
    counts: false,      // it works out which attacks are needed, and prefers the open field to a siege
};
const NORMAL = #{ dawdling: 0.0, blur: 0.0, caution: 2.8, drive: 1.0, aims: true, posts: true, garrisons: false, counts: false };
const HARD = #{ dawdling: 0.0, blur: 0.0, caution: 0.7, drive: 1.5, aims: true, posts: true, garrisons: true, counts: true };

// The skill of the team to move.
fn current() {
    switch settings.skills.get(vars.team - 1) {
        "easy" => EASY,
        "hard" => HARD,
        _ => NORMAL,
    }
}
