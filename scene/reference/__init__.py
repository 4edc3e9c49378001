"""What the running Blender says of its own API."""
