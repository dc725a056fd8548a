// A door follows the switches. Closed it is a floor; open it stands on one side of its cell.

fn tick() {
    let open = this.hinge != "either";
    if vars.doors_switched { open = !open; }
    if open == (this.stands != "closed") { return; }
    if open {
        this.stands = if this.hinge == "either" { pick(["left", "right"]) } else { this.hinge };
    } else if touching("mover", 1.0) == () {
        this.stands = "closed";
    }
}

fn shut() {
    this.stands == "closed"
}

fn fences(side) {
    this.stands == side
}
