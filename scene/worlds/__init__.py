"""Asset worlds in a scene: one object for each placement, and one mesh for each model."""
