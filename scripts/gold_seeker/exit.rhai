// The way out, once no gold is left.

fn touched(hero) {
    if vars.exit_open { send(hero, "escape"); }
}
