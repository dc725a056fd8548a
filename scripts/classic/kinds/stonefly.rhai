fn tick() { fly::buzz("right"); }

fn remains() { settings.stonefly_remains }
