fn entered() {
    fade_out(0.25);
    me.wait = ticks(0.25);
    vars.leaving = true;
}

fn tick() {
    if count_down("wait") { go_to(me.to, #{ at: me.at }); }
}
