fn tick() {
    let post = nearest("post");
    let cells = [post.beside("left"), post.beside("up_right"), post.beside([0, 2]), post.beside("here")];
    cells.push(post.beside("left").beside("left"));
    cells.push(me.beside("down"));
    vars.neighbours = cells.map(|place| `${place.kind} ${place.x},${place.y}`);
}
