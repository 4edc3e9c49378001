"""Many tasks at once: the run folder, resuming, and the pool of Blenders."""
