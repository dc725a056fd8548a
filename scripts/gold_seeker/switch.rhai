// Works every door when the seeker passes right across it.

fn crossed(body) {
    if !body.is("hero") { return; }
    vars.doors_switched = !vars.doors_switched;
    sound("door");
}
