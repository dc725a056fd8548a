// Advice for `rockery solve`: the nearer to the flag, the better.

fn progress() {
    let hero = find("hero")[0];
    let flag = find("flag")[0];
    -hypot(flag.x - hero.x, flag.y - hero.y).to_int()
}
