fn entered() {
    vars.bag.push(me.kind);
    become("floor");
}
