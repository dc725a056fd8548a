// Signs, moths and snails say their lines. The last may have choices, which the game's `answered` replies to.

fn tick() {
    me.near = !overlapping("hero").is_empty();
    if me.near && (me.greets || pressed("talk")) { talk(); }
}

fn talk() {
    me.greets = false;
    vars.talker = me;
    sound("talk");
    for (line, i) in me.lines {
        let has_choices = i == me.lines.len() - 1 && !me.choices.is_empty();
        if has_choices { ask(line, me.choices, "answered"); } else { ask(line); }
    }
}
