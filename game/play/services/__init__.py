"""The writes to games, with one module for each topic.

Each service commits first and tells open pages afterwards. It raises `RefusedError` when it
changes nothing. Import a service from its topic's module.
"""
