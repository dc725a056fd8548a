// MultiWar's game script. Each hook hands over to the module whose job it is.

fn start() { turns::begin_game(); }
fn tick() { turns::carry_out_order(); }

// A live edit may have added a team.
fn edited() { teams::make_room_for_points(); }

fn turn() { vars.team }

fn think() {
    if teams::is_computer(vars.team) {
        computer::give_order();
    } else if selection::is_persons_turn() {
        controls::carry_on();
    }
}

fn click(x, y) { controls::on_click(x, y); }
fn command(name) { controls::on_command(name); }
fn overlay() { hints::draw_all(); }
fn hud() { panels::top_bar(); }
fn panel() { panels::side(); }
fn intro() { cards::briefing(); }
fn summary() { cards::tally(); }
fn check() { checks::report(); }
fn stats() { checks::figures(); }
