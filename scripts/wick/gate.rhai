// Wick pushes against a gate. Only the first bump is `hard`, so it complains once.

fn pushed(hard) {
    if !vars.has_key {
        if hard { popup("Locked"); }
        return;
    }
    vars.has_key = false;
    sound("unlock");
    shake();
    milestone("Opened the gate");
    for gate in find("gate") {
        flash("dust", gate);
        put(gate, "air");
    }
}
