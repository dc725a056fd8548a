// An explosion burns through its stages, then leaves a resting diamond or nothing.

const LAST_STAGE = 2;

fn tick() {
    if this.state >= LAST_STAGE {
        become(this.remains);
    } else {
        this.state += 1;
    }
}
