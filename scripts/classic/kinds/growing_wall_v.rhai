fn tick() { growth::grow_straight(true); }
