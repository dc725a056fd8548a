// A stone falls, rolls and can be pushed.
fn tick() { gravity::settle(); }

fn entered(player, dir) { gravity::pushed(dir) }
