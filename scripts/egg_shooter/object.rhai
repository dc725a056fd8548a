// Every target and every piece of scenery is this one kind; its parameters make the difference.

fn tick() {
    if !this.active || this.fresh { return; }

    // Nothing here reads a position, so the engine can answer this whole function from memory.
    // What does read one is a hook of its own.
    if running("coast_ticks") {
        count_down("coast_ticks");
        motion::drift();
        if this.travels { move_to_fields("own_x", "own_y"); }
    } else {
        send(this, "move_with_care");
    }
}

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
