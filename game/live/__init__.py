"""The games that are open in this process, and how they are kept up to date."""
