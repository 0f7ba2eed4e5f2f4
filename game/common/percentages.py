"""Whole percentages, as people are taught to round them."""


def percent(part: int, whole: int) -> int:
    """Round halves up, so that 5 of 8 is 63%. Python's `round` would give the even 62."""
    return (200 * part + whole) // (2 * whole)
