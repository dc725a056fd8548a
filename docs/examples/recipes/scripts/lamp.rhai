fn overlay() {
    darkness(#{ opacity: 0.95 });
    for hero in find("hero") { light(hero.x, hero.y, 3.5); }
}
