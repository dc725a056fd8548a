// A coin counts, and is gone.

fn touched(hero) {
    vars.coins += 1;
    sound("coin");
    despawn(this);
}
