"""Known games, as lists of throws."""

# Seat 1 throws five doubles and wins: 6, 18, 84, 88, 100.
SHORTEST = [(3, 3), (6, 6), (5, 5), (2, 2), (6, 6)]

# Ladders, doubles, a snake, a bounce onto the snake on 99, and a win for seat 1.
EVENTFUL = [
    (3, 4), (6, 2), (1, 1), (4, 5), (2, 3), (1, 1), (6, 6), (2, 3), (1, 2), (3, 4), (1, 3), (2, 4),
]  # fmt: skip
EVENTFUL_SEATS = [1, 2, 1, 1, 2, 1, 1, 1, 2, 1, 2, 1]
EVENTFUL_SQUARES = [14, 31, 6, 26, 44, 84, 96, 80, 47, 94, 67, 100]
