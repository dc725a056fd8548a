fn tick() {
    if pressed("begin") { win(); }
}

fn overlay() {
    let middle = view().width / 2;
    draw_text("The House", middle, 3, #{ screen: true, size: 1.5, colour: "#ffd860" });
    if ticks_done() % 8 < 6 { draw_text("Press Space", middle, 5.5, #{ screen: true }); }
}
