"""A database engine: Django's own, ready for poolers and for connections that die."""
