// A gem scores, and lets the hero in.

fn entered() {
    vars.score += this.points;
    sound("collect");
    popup(`+${this.points}`);
    true
}
