// A crate gives way if there is room behind it.

fn pushed(way) {
    if !is(way, "nothing") { return; }
    step(way);
    if cell("here", "ground").is("goal") { sound("placed"); } else { sound("push"); }
}
