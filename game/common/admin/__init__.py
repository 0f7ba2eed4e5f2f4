"""What every list of the admin panel uses."""
