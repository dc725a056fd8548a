fn overlay() {
    draw_sprite("cloud", 5, 2, #{ parallax: 0.1, depth: -20 });
    draw_sprite("hills", 0, 5, #{ parallax: 0.3, repeat: "across", depth: -10 });
}
