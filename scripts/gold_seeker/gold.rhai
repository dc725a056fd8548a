// A chest. The last one opens the exit, and the green objects follow.

fn touched(hero) {
    vars.score += this.points;
    vars.gold_collected += 1;
    vars.gold_left -= 1;
    popup(`+${this.points}`, this, "#ffd447");
    flash("sparkle");
    sound("gold");
    become("empty");
    if vars.gold_left == 0 {
        vars.exit_open = true;
        sound("open");
    }
}
