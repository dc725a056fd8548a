// Eating a sleepy puts every ghost to sleep.
fn entered(player, dir) {
    ghosts::put_to_sleep(this.sleep_time);
    sound("sleepy");
    popup("Zzz");
    true
}
