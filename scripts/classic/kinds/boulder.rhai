fn tick() {
    if !me.falling {
        gravity::start_falling(settings.boulder_falling);
    } else if is("down", "voodoo") && settings.voodoo_crushable {
        blast::crush_voodoo("down");
    } else {
        gravity::go_on_falling(settings.boulder_landed, settings.milled_boulder, "land");
    }
}

fn pushed(way) {
    if me.falling || dy(way) != 0 || !is(way, "empty") { return false; }
    if !growth::happens(if vars.has_sweet { settings.push_chance_sweet } else { settings.push_chance }) { return false; }
    step(way);
    let landed = settings.boulder_landed;
    if landed.state != 0 || !gravity::is_usual(landed) { element::write(me, landed); }
    true
}
