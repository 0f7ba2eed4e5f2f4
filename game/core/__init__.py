"""The game itself, in plain Python: board, rules, odds and geometry."""
