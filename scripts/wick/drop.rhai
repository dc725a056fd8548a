// A drop flies in an arc, and bursts on anything solid or wet.

fn tick() {
    me.vy += me.gravity;
    let hit = slide(me.vx, me.vy, "solid");
    if !hit.is_empty() || cell(me).is("water") {
        flash("dust");
        despawn(me);
    }
}
