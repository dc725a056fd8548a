// What the villager says depends on how far the story has come.

fn met() {
    sound("talk");
    if vars.keys > 0 {
        ask("That is the key! Now try the tower door.");
    } else if vars.lantern {
        ask("The key is kept in the cellar, and the potion in the tower.");
    } else {
        // The answer goes to `offered_help` in game.rhai.
        ask("My grandson is ill, and his potion is locked in the tower. Will you fetch it?",
            ["Of course", "Not now"], "offered_help");
    }
}
