"""Find terms and their translations in aligned text."""
