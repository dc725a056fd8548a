// A coin counts, and is gone.

fn met() {
    vars.coins += 1;
    sound("coin");
    despawn(this);
}
