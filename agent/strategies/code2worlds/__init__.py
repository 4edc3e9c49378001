"""Code2Worlds' method, with no person in its loop and with our own recipes in place of Infinigen."""
