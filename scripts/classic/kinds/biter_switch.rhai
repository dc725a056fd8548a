fn flipped() {
    vars.biter_delay += 1;
    if vars.biter_delay == 4 { vars.biter_delay = 0; }
}
