"""Building asset worlds in a workshop. The scene holds the map, and the map follows the scene."""
