// A drop falls, hits like a stone, and starts new slime where it lands.
fn tick() {
    // The slime to come has not had its chance to grow yet.
    vars.slime_has_room = true;
    if gravity::fall() || is("down", "slime_drop") { return; }
    if this.falling && gravity::land() { return; }
    become("slime");
}
