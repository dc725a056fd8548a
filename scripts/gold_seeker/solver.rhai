// Advice for the search: the less gold is left, the better.

fn progress() {
    -vars.gold_left
}
