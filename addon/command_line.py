"""`blender -c worldwright …`"""
