"""The command line and the worker's entry point. No logic of its own."""
