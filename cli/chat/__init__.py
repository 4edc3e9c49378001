"""`chat`: the agent in a terminal, with a page that shows its scene."""
