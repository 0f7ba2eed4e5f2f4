"""The writes to classes. Each takes the class's lock, commits, and then tells the open pages.

A service raises `RefusedError` when it changes nothing. It does not ask who is calling: the
views let only the teacher reach hers.
"""
