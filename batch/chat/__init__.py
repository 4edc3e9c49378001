"""A chat with the agent, apart from any terminal."""
