// A pushed crate slides over all but the last cell of its way. The game's own crate script, which is
// the module `crates`, makes that last step and does the counting.
fn pushed(way) {
    for cells in 1..this.slide {
        if held("snap") || !slides_past(way) { break; }
        step(way);
        flash("sparkle");
    }
    crates::pushed(way)
}

// Whether the next cell is bare ice, with room beyond it.
fn slides_past(way) {
    is(way, "empty") && !is(cell(way, "goals"), "goal") && is([2 * way.dx(), 2 * way.dy()], "empty")
}

// A kind has one script, so the hooks that stay as they were are passed on.
fn on_goal() { crates::on_goal() }
fn stranded() { crates::stranded() }

fn draw_cell() {
    draw_sprite(me.kind, me.x, me.y, #{ width: 1, height: 1, row: if me.home { 1 } else { 0 } });
    draw_sprite("frost_crate", me.x, me.y, #{ width: 1 });
}
