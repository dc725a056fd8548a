// A magic wall passes falling things through, changing those that have `turns_into`.
// All magic walls share one clock, so this script is a module too.
fn receive(falling) {
    if !falling || vars.magic == "spent" { return false; }
    vars.magic = "running";
    sound("magic");
    flash("sparkle");

    if !is("down", "empty") {
        put("up", "empty");
        return true;
    }
    shift("up", "down");
    if has("down", "turns_into") { put("down", get_field("down", "turns_into"), #{ falling: true }); }
    true
}

fn before_scan() {
    if vars.magic != "running" { return; }
    vars.magic_ticks += 1;
    if vars.magic_ticks >= ticks(settings.magic_wall_time) { vars.magic = "spent"; }
}
