fn tick() {
    vars.pressed = pressed("jump");
    vars.released = released("jump");
    vars.held_for = held_for("jump");
    vars.p2_pressed = pressed("jump", 2);
    vars.p2_released = released("jump", 2);
    vars.p2_held_for = held_for("jump", 2);
    if pressed("jump") { vars.presses += 1; }
    if pressed("talk") { ask("Hello."); }
}
