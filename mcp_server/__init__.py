"""The workshop, the one table of tools, and the transports that serve them."""
