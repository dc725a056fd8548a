fn tick() {
    if !me.falling {
        gravity::start_falling(settings.diamond_falling);
    } else if is("down", "voodoo") && settings.voodoo_collects {
        treasure::collect(me);
        element::make(me, "empty");
    } else {
        gravity::go_on_falling(settings.diamond_landed, settings.milled_diamond, "diamond_land");
    }
}
