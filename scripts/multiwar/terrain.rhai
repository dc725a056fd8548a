// A square of any terrain. Its statistics are tuning values in the theme.

// Whether a rule ends the movement of that team's units when they enter this square.
fn stops(team) { !gather("halts", team).is_empty() }
