// Deadly to the seeker. Pirates know how to handle it.

fn touched(hero) {
    flash("blast");
    sound("explode");
    shake();
    send(hero, "perish", "You touched an explosive.");
}
