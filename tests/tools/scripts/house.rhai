fn start() {
    vars.starts += 1;
    if settings.stir != () { stir_dice(settings.stir); }
    vars.die = roll(1, 6);
}

fn returned() { vars.returns += 1; }
