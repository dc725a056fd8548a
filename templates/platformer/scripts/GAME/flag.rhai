// The flag ends the level.

fn touched(hero) {
    sound("flag");
    win("You reached the flag.");
}
