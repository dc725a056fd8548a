fn tick() {
    act_actors("lift");
    act_actors("hero");
}
