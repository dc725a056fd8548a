// Every target and every piece of scenery is this one kind; its parameters make the difference.

fn tick() {
    if this.active && !this.fresh { motion::full_step(); }
}

// Kept on purpose: mods may send it.
fn move_with_care() {
    motion::full_step();
}

fn draw() {
    if editing() {
        looks::draw_as_written();
    } else if this.active {
        looks::draw_active();
    }
}

// The editor's graph calls this with "H", "R" or "T" to try the links without waiting for the event.
fn fire(event) {
    events::follow_links(this, event, false);
    connections::place_all();
}
