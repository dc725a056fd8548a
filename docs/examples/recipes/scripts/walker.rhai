fn tick() { walk::by_keys(); }
