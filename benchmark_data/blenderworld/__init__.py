"""BlenderWorld's datasets: the Hugging Face bundle, the Harbor package and single task folders."""
