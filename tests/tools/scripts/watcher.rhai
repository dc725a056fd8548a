fn tick() { me.sees = can_see(nearest("drop"), "solid"); }
