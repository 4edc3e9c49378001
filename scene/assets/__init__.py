"""Other people's assets in the working scene, packed and credited."""
