// Follows the buttons, but does not come back on while anyone is inside it.

fn tick() {
    if vars.fields_off {
        this.off = true;
    } else if this.off && touching("mover", 1.0) == () {
        this.off = false;
    }
}

fn shut() {
    !this.off
}
