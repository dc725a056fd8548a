// What sets the computer's three skills apart.
//   dawdling   the chance that a unit with no victory square in reach stays where it is
//   blur       the most that dice add to the score of a square
//   caution    how much the enemy's next turn counts
//   aims       it picks its targets, rather than taking any
//   posts      it shares out the victory squares before the other units move
//   relieves   it puts its best units on victory squares, to raise more like them
//   counts     it works out how many attacks an enemy needs, and how hard the enemy hits

const SKILLS = #{
    easy: #{ dawdling: 0.3, blur: 0.4, caution: 0.0, aims: false, posts: false, relieves: false, counts: false },
    normal: #{ dawdling: 0.0, blur: 0.0, caution: 0.25, aims: true, posts: true, relieves: false, counts: false },
    hard: #{ dawdling: 0.0, blur: 0.0, caution: 0.25, aims: true, posts: true, relieves: true, counts: true },
};

// The skill of the team to move.
fn current() {
    let skills = SKILLS;
    skills[settings.skills.get(vars.team - 1) ?? "normal"]
}
