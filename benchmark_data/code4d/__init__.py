"""Code4D: a sentence goes in, and a scene that moves comes out."""
