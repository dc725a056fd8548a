// Reaching an opened exit wins the cave, whatever else happens in that frame.

fn entered(way) {
    win();
    true
}
