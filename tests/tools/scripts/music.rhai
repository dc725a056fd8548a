fn tick() {
    if held("calm") { music("calm"); }
    if held("boss") { music("boss", 2.0); }
    if held("hush") { music(()); }
}
