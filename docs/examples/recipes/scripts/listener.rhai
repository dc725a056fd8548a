fn tick() {
    walk::by_keys();
    if touching("slime", 4) != () { music("danger", 0.5); } else { music("calm", 2.0); }
}
