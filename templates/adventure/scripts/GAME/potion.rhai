// The potion ends the story, through `took_potion` in game.rhai.

fn met() {
    sound("treasure");
    ask("The potion! Now hurry home.", [], "took_potion");
    despawn(this);
}
