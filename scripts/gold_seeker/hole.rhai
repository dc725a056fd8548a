// A dug brick, which grows back.

fn tick() {
    count_down("left");
    if this.left > 0 {
        // The brick shows again in three steps, as a warning.
        let step = max(ticks(this.warning_seconds) / 3, 1);
        if this.left <= 3 * step { this.stage = ["last", "late", "early"][(this.left - 1) / step]; }
    } else if touching("lift", 1.0) == () {
        this.close();
    }
}

fn close() {
    become("brick");
    sound("refill");
    for body in find("body") {
        if body.column == this.column && body.row == this.row {
            send(body, "buried");
        } else if (body.x - this.x).abs() < 1.0 && (body.y - this.y).abs() < 1.0 {
            send(body, "settle");
        }
    }
}
