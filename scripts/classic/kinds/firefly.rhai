fn tick() { fly::buzz("left"); }

fn remains() { settings.firefly_remains }
