"""A class has one address. What it shows depends on who opens it: see `pages.page`."""
