"""Sets of questions: reading them from what teachers bring, storing them and showing them."""
