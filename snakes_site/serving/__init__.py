"""Whatever tunes or guards Daphne."""
