fn tick() { me.sees = can_see(nearest("looker"), "opaque"); }
