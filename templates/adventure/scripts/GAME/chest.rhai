// A chest gives its key once. The campaign remembers each room, so it stays open.

fn met() {
    if this.open { return; }
    this.open = true;
    vars.keys += 1;
    sound("treasure");
    milestone("Found a key");
    ask("You found a key!");
}
