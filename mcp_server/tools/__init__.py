"""One tool a module, named as the module is."""
