// Spikes end the try.

fn touched(hero) {
    send(hero, "hurt", "Mind the spikes.");
}
