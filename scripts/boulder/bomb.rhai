// A bomb may be pushed and may roll, but any fall ends in an explosion.
fn tick() {
    if gravity::fall() { return; }
    if this.falling { return blast::explode(); }
    gravity::roll_off();
}
