// Each object as `x,y`, by its nearest cell.
fn places(objects) { objects.map(|object| `${object.column},${object.row}`) }
