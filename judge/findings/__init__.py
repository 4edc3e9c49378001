"""What is wrong with a scene, by rules that need no rubric and no model. docs/findings.md lists them."""
