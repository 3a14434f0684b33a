"""Documents as users have them, read as text. `reader` is the way in."""
