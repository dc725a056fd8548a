// A lit mine explodes when its fuse has burnt down.
fn tick() {
    count_down("fuse");
    if this.fuse <= 0 { blast::explode(); }
}
