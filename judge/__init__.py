"""From evidence to verdicts to a score."""
