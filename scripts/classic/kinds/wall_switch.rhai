fn flipped() { vars.walls_swapped = !vars.walls_swapped; }
