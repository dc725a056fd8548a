// Doors and stairs lead to an entrance in another room.

fn met() {
    if this.locked {
        if vars.keys == 0 {
            sound("locked");
            ask("It is locked.");
            return;
        }
        vars.keys -= 1;
        this.locked = false;
        sound("unlock");
    }
    vars.doors += 1;
    go_to(this.to, #{ at: this.at });
}
