fn tick() {
    let a = settings.a;
    let b = settings.b;
    let c = settings.c;
    if b <= c { vars.clamp = clamp(a, b, c); }
    vars.lerp = lerp(a, b, c);
    vars.atan2 = atan2(a, b);
    vars.picked = ["first", "middle", "last"][clamp(a.to_int(), 0, 2)];
    vars.of_whole = [lerp(0, 5, 0.5), clamp(2.5, 0, 2), clamp(1, 1.5, 2), atan2(0, 1), sqrt(9), sin(0), cos(0)];
}
