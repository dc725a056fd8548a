fn start() { fade_in(0.25); }

fn returned() {
    vars.leaving = false;
    fade_in(0.25);
}

fn tick() {
    scan("ground");
    if !vars.leaving { act_actors(); }
}

fn hud() {
    for item in vars.bag { show("", label(item), #{ icon: item }); }
}
