fn overlay() {
    let width = view().width;
    let style = #{ screen: true, align: "left", width: width - 1 };
    let height = text_size(settings.notice, style)[1] + 0.5;
    draw_rect(width / 2, height / 2, width, height, #{ screen: true, colour: "#000000c0" });
    draw_text(settings.notice, 0.5, 0.5, style);
}
