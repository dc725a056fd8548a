fn tick() {
    vars.seen_in = vars.frame;
    let is_due = vars.started && (vars.frame + vars.entrances) % 2 == 0;
    vars.entrances += 1;
    if is_due { become("player_birth"); }
}
