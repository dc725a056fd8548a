fn entered() {
    vars.depth += 1;
    if vars.depth > 3 { win(); } else { go_to("floor"); }
}
