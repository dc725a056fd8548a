fn flipped() { vars.flies_reversed = !vars.flies_reversed; }
