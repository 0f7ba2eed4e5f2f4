"""The Django project: settings, and everything about running the server."""
