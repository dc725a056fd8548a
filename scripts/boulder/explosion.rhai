// One cell of an explosion. It burns through three stages, then turns into what it leaves.
const LAST_STAGE = 2;

fn tick() {
    if this.primed {
        this.detonate();
    } else if this.stage < LAST_STAGE {
        this.stage += 1;
    } else {
        become(this.leaves);
    }
}

fn detonate() {
    this.primed = false;
    sound("explode");
    shake();
    blast::spread(this.leaves == "blue_diamond");
}

// Where blasts overlap the fire starts again, but no diamond and no chain reaction is lost.
fn blasted() {
    if !this.primed { become("explosion", #{ leaves: this.leaves }); }
    true
}

fn enrich() {
    if this.leaves == "empty" { this.leaves = "green_diamond"; }
}
