fn tick() {
    let cells = visible(settings.radius, "opaque");
    vars.in_sight = notes::places(cells);
    for place in cells { put(cell(place, "seen"), "lit"); }
}
