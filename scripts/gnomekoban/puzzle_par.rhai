// The par only measures a result, so nothing but the interface's hooks may call this.

const GOOD = "#9be86c";
const OVER = "#ffb066";

fn show_par() {
    if settings.par_moves == 0 { return; }
    let colour = if vars.moves > settings.par_moves { OVER } else { "#ffffff" };
    show("Par", settings.par_moves, #{ colour: colour });
}

fn show_target() {
    if settings.par_moves == 0 { return; }
    show("Par", moves(settings.par_moves), #{ icon: "gnome" });
    note("A push that you do not follow is no move.");
}

fn show_result() {
    if settings.par_moves == 0 || outcome() != "won" { return; }
    let over = vars.moves - settings.par_moves;
    show("Par", settings.par_moves);
    show("Result", verdict(over), #{ colour: if over > 0 { OVER } else { GOOD } });
}

fn verdict(over) {
    if over < 0 { return `${moves(-over)} under par!`; }
    if over > 0 { return `${moves(over)} over par`; }
    "At par!"
}

fn moves(number) {
    if number == 1 { "1 move" } else { `${number} moves` }
}
