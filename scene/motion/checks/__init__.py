"""The measured checks of motion. Each yields a `Measured` for whatever it applies to."""
