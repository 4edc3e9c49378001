"""Finding a task, reading it and starting it."""
