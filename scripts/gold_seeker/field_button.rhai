// Switches every force field off, or on again.

fn pressed() {
    vars.fields_off = !vars.fields_off;
    if vars.fields_off { sound("field_off"); } else { sound("field_on"); }
}
