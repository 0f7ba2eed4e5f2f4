"""The kinds of game: the plain one, the one with questions, and Tactics.

In every kind the player decides first and the server throws afterwards, and both are stored in one
`Move`. A record carries a `Kind`, which makes its moves and its wire messages, so rooms and sockets
never test which kind of game it is. `plain.Kind` lists what it can be asked.
"""
