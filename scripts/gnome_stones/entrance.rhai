// An entrance waits in state 0 for the start signal, then opens in stages and becomes a gnome.

const LAST_STAGE = 3;

fn tick() {
    if this.state >= LAST_STAGE {
        sound("arrive");
        become("gnome");
    } else if this.state > 0 {
        this.state += 1;
    }
}
