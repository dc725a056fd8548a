// The body never moves. Each piece lies where the head left it, until it is too old.

fn tick() {
    this.age += 1;
    if this.age >= vars.length {
        become("grass");
    } else if this.age == vars.length - 1 {
        become("tail", #{ dir: this.dir, age: this.age });
    }
}
