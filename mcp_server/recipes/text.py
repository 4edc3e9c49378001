"""Text: solid letters of a given width

Text is born lying flat and a metre tall. Its dimensions are stale until the view layer is updated. Extrusion goes
both ways, so it is half the depth.
Keywords: font, typography, lettering, word, title, logo, sign, number, emboss, 3D text, convert to mesh,
文字 文本 字体 立体字 标题 标志 招牌 字母 数字
"""

import math

import bpy

WORDS, WIDTH, DEPTH = "HELLO", 0.6, 0.03
curve = bpy.data.curves.new("Lettering", "FONT")
curve.body, curve.align_x = WORDS, "CENTER"  # another typeface: curve.font = bpy.data.fonts.load(path), then pack it
letters = bpy.data.objects.new("Lettering", curve)
bpy.context.scene.collection.objects.link(letters)
bpy.context.view_layer.update()
curve.size = WIDTH / letters.dimensions.x
curve.bevel_depth, curve.bevel_resolution = curve.size / 100, 2  # more than this tangles sharp corners
curve.extrude = DEPTH / 2 - curve.bevel_depth
letters.rotation_euler.x = math.pi / 2  # upright, to be read from -Y
letters.location.z = curve.bevel_depth

material = bpy.data.materials.new("Red enamel")
material.use_nodes = True
shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Base Color"].default_value = (0.55, 0.03, 0.02, 1)
shader.inputs["Roughness"].default_value = 0.25
curve.materials.append(material)
# A boolean needs a mesh: bpy.data.meshes.new_from_object(letters.evaluated_get(bpy.context.evaluated_depsgraph_get()))
