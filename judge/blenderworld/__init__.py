"""How BlenderWorld's tasks are judged and scored."""
