fn bumped() {
    if "key" in vars.bag { win("The chest is open"); } else { say("It is locked."); }
}
