"""A teacher's desk: her classes, sets and boards, which one private link opens in any browser.

Those things are stored with the id of their owner. `models.owner_of` gives it: a desk's id if the
browser is signed in to one, and otherwise the browser's own. The features import this app, and it
reaches them only through its `signals` and their template tags.
"""
