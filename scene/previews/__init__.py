"""Quick pictures for a builder."""
