"""The game itself, in plain Python: boards, rules, odds and lengths."""
