"""The editor, and the pages of saved boards."""
