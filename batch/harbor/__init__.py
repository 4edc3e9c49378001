"""Harbor: our tasks as its tasks, our judge as its verifier, and our agent as one of its agents."""
