// Words that hang in the air: hints, and the text of the title and the ending.

fn draw() {
    let text = me.text;
    text.replace("SPARKS", vars.sparks.to_string());
    draw_text(text, me.x, me.y, #{ colour: me.colour, outline: "#241b3a" });
}
