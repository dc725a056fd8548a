// An element is a kind with its state: `#{ kind: "boulder", state: 1 }` is a falling boulder.
//
// What is written in a frame may be *marked*: it sits that frame out, and is nothing to its neighbours until the scan has
// passed it. The mark is the engine's flag, which `step` and `put` always set, so `settle` takes it off the others.

const HEADINGS = ["left", "up", "right", "down"];

// Whether the thing there has the tag, and is not marked.
fn found(place, tag) { is(place, tag) && !acted(place) }

fn state_of(thing) {
    if has(thing, "stage") { return thing.stage; }
    if has(thing, "heading") { return HEADINGS.index_of(thing.heading); }
    if has(thing, "falling") && thing.falling { 1 } else { 0 }
}

fn equals(place, wanted) {
    let thing = cell(place);
    thing.kind == wanted.kind && !acted(thing) && state_of(thing) == wanted.state
}

// The same for a food, where either dirt will do for the other.
fn matches(place, wanted) {
    if wanted.kind == "dirt" || wanted.kind == "dirt_2" { is(place, "soil") } else { equals(place, wanted) }
}

fn settle(place) {
    let thing = cell(place);
    let is_marked = is(thing, "takes_mark")
        || is(thing, "marked_when_new") && thing.stage == 1
        || is(thing, "falling_wall") && thing.falling;
    if !is_marked { set_acted(thing, false); }
}

// Writes a kind in its usual state.
fn make(place, kind) {
    put(place, kind);
    settle(place);
}

fn write(place, wanted) {
    put(place, if wanted.kind == "" { "empty" } else { wanted.kind });
    if wanted.state > 0 {
        let thing = cell(place);
        if has(thing, "stage") { thing.stage = wanted.state; }
        if has(thing, "heading") { thing.heading = HEADINGS[wanted.state % 4]; }
        if has(thing, "falling") { thing.falling = true; }
    }
    settle(place);
}
