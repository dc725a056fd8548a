fn tick() { fly::buzz("right"); }

fn remains() { settings.butterfly_remains }
