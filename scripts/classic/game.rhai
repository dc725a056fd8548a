// Classic: the order of one frame. Caves are built around it, so any change here breaks some of them.
// A mod joins in by adding a module with `before_scan`, `after_scan` or `extend_hud`.

fn start() {
    vars.diamonds_needed = settings.diamonds_needed;
    vars.generator = settings.slime_seed;
    vars.flies_reversed = settings.flies_start_reversed;
    vars.walls_swapped = settings.walls_start_swapped;
    vars.biter_delay = settings.biter_delay;
    vars.milling_ms = clock::ms(settings.magic_wall_time);
    vars.amoeba_ms = clock::ms(settings.amoeba_time);
    clock::start();
}

fn tick() {
    vars.frame += 1;
    player::take_input();
    gather("before_scan");
    let work = scan_cave();
    gather("after_scan");
    if count("dead_voodoo") > 0 { bury_voodoo_dolls(); }
    if settings.short_explosions && count("hastened") > 0 { stages::hasten(); }
    if vars.live { player::note_active(); }
    clock::measure_frame(work);
    player::check_death();
    amoeba::take_stock();
    if vars.started { clock::run_down(); }
    fly::run_down_reversal();
    magic_wall::run_down();
    amoeba::run_down();
    if !vars.started && clock::is_time_to_start() { start_cave(); }
    vars.biter_wait = if vars.biter_wait == 0 { vars.biter_delay } else { vars.biter_wait - 1 };
    settle_outcome();
}

// Gives each cell its turn, and tells the microseconds that an old machine would have taken for that.
fn scan_cave() {
    vars.work = 0;
    vars.entrances = 0;
    vars.amoeba_cells = 0;
    vars.amoeba_has_room = false;
    vars.scan_broken = false;
    let turns = if settings.border_acts {
        scan("cave", #{ unflag: true, tally: "cost" })
    } else {
        scan("cave", #{ unflag: true, tally: "cost", top: 1, bottom: map_height() - 2 })
    };
    turns + vars.work
}

fn bury_voodoo_dolls() {
    for doll in find("dead_voodoo") {
        put(doll, "gravestone");
        clock::add(-settings.penalty_time);
    }
}

fn start_cave() {
    vars.started = true;
    vars.live = true;
    if vars.diamonds_needed <= 0 { vars.diamonds_needed = max(0, vars.diamonds_needed + count("diamond")); }
    fly::start_reversals();
    sound("hatch");
}

fn settle_outcome() {
    if vars.time_ms <= 0 {
        clock::set(0);
        player::give_up("Time ran out.");
    } else if vars.exit_reached && outcome() == "playing" {
        vars.bonus = vars.time * settings.time_value;
        sound("win");
        win();
    }
}

// The need is counted once, so a change to its setting has to be taken over.
fn edited() {
    if settings.diamonds_needed > 0 {
        vars.diamonds_needed = settings.diamonds_needed;
        vars.gate_open = vars.gate_open || vars.diamonds >= vars.diamonds_needed;
    }
}

fn pace() { 1000.0 / max(vars.frame_ms, 10) }

fn hud() { display::top_bar(); }

fn overlay() { display::disguise_and_frame(); }

fn intro() { display::goal(); }

fn summary() { display::result(); }

fn check() { checks::all(); }

fn stats() { checks::statistics(); }
