// Conway's Game of Life: all count their neighbours, and then all change.
fn tick() {
    if !vars.counting {
        this.alive = this.next;
        return;
    }
    let around = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            if (dx != 0 || dy != 0) && cell([dx, dy]).alive { around += 1; }
        }
    }
    this.next = around == 3 || (around == 2 && this.alive);
}
