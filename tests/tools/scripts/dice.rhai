fn tick() {
    if settings.stir != () { stir_dice(settings.stir); }
    let rolled = roll(1, 1_000_000_000);
    if (rolled == vars.last) == settings.same { win(); } else { lose(`Rolled ${rolled} after ${vars.last}`); }
    vars.last = rolled;
}
