"""Training: an environment, its rewards, and data for trainers."""
