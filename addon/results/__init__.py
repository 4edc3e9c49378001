"""What an evaluation found, and the artist's own verdicts."""
