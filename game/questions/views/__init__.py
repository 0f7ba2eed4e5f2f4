"""The pages of sets: `lists` takes a list, `sheet` shows it for editing, and `sets` shows a set."""
