// A stone falls and rolls. Its tags make it round and pushable.
fn tick() { gravity::settle(); }
