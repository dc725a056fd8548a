// Reverses every sidewalk when anyone passes right across it.

fn crossed(body) {
    vars.sidewalks_reversed = !vars.sidewalks_reversed;
    sound("reverse");
}
