// A ball is a ghost that stays in its cell.
fn tick() {
    if !ghosts::asleep() && next_to("player") { blast::explode(); }
}
