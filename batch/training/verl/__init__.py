"""What verl loads by configuration. These modules need verl."""
