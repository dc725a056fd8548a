fn tick() { growth::grow_straight(false); }
