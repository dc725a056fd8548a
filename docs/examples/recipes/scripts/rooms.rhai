fn overlay() {
    for hero in find("hero") {
        let left = hero.column / 12 * 12;
        let top = hero.row / 8 * 8;
        camera(#{ left: left, right: left + 11, top: top, bottom: top + 7 });
    }
}
