fn tick() {
    for side in fly::SIDES { growth::grow_wall(side); }
}
