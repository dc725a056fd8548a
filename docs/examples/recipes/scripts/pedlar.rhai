fn bumped() { ask("A potion for two coins?", ["Buy it", "No, thanks"], "offered"); }
