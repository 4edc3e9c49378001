"""The starter kit: low-poly models made by code, and a few worlds and cases built from them."""
