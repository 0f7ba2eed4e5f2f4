"""The layer between the network and Django: tuning for Daphne, and checks on raw requests."""
