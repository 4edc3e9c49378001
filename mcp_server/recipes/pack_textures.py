"""Packing image textures into the .blend file

An image that is only a path turns pink on another machine, and pixels made in code are lost on saving unless packed.
Pack your own images one by one: file.pack_all() takes those of every scene. Data maps must be Non-Color.
Keywords: embed, self-contained, missing texture, external file, load picture, PNG, PBR roughness map, generated image,
打包 贴图 纹理 图片 图像 内嵌 丢失 外部资源
"""

import tempfile
from pathlib import Path

import bpy
import numpy as np

SIDE = 256
y, x = np.mgrid[0:SIDE, 0:SIDE] / SIDE  # row 0 is the bottom
pattern = np.cos(x * 8 * np.pi) + np.cos(y * 8 * np.pi) > 0.4
colors = bpy.data.images.new("Tile colour", SIDE, SIDE)
pixels = np.where(pattern[..., None], (0.1, 0.25, 0.55, 1), (0.9, 0.88, 0.8, 1))
colors.pixels.foreach_set(pixels.astype(np.float32).ravel())
colors.pack()  # after the pixels are set, and again if they change

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "tile_roughness.png"
    path.write_bytes(colors.packed_file.data)  # stands in for a file of yours
    roughness = bpy.data.images.load(str(path))
    roughness.colorspace_settings.name = "Non-Color"
    roughness.pack()  # while the file still exists
    roughness.filepath_raw = f"//textures/{path.name}"

material = bpy.data.materials.new("Tile")
material.use_nodes = True
tree = material.node_tree
shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
for image, socket in [(colors, "Base Color"), (roughness, "Roughness")]:
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    tree.links.new(texture.outputs["Color"], shader.inputs[socket])

corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
mesh = bpy.data.meshes.new("Tile")
mesh.from_pydata([(0.3 * u, 0.3 * v, 0.008) for u, v in corners], [], [(0, 1, 2, 3)])
mesh.uv_layers.new().data.foreach_set("uv", np.ravel(corners).astype(np.float32))  # without UVs it is one flat colour
mesh.materials.append(material)
tile = bpy.data.objects.new("Tile", mesh)
bpy.context.scene.collection.objects.link(tile)
tile.modifiers.new("Thickness", "SOLIDIFY").thickness = 0.008
