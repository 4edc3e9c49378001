"""Libraries of models: VWE's catalogue, any folder of glTF files or the starter kit, and searching them."""
