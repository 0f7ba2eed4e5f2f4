"""Web Push: telling people who are not looking that a game wants them."""
