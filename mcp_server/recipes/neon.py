"""Neon: glowing tubes on a dark wall

Strong emission burns out to white. Show the camera a mild strength, which keeps the colour, and light the room with a
high one. The glow on a wall close behind needs no compositor.
Keywords: emission, emissive, luminous, LED strip, light bulb, screen, sign, night, cyberpunk, bloom, material,
霓虹灯 发光 自发光 灯带 灯管 灯泡 夜景 赛博朋克 辉光
"""

import math

import bpy

scene = bpy.context.scene
for radius, corners, color in [(0.35, 64, (1, 0.02, 0.25, 1)), (0.28, 3, (0.01, 0.5, 1, 1))]:
    material = bpy.data.materials.new("Neon")
    material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = (0, 0, 0, 1)
    shader.inputs["Emission Color"].default_value = color
    strength = nodes.new("ShaderNodeMapRange")
    strength.inputs["To Min"].default_value, strength.inputs["To Max"].default_value = 30, 5  # room, camera
    link(nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], strength.inputs["Value"])
    link(strength.outputs["Result"], shader.inputs["Emission Strength"])

    curve = bpy.data.curves.new("Neon tube", "CURVE")
    curve.dimensions, curve.bevel_depth = "2D", 0.008  # 2D keeps the tube's width at sharp corners
    curve.fill_mode = "NONE"
    curve.materials.append(material)
    spline = curve.splines.new("POLY")
    spline.points.add(corners - 1)
    spline.use_cyclic_u = True
    for index, point in enumerate(spline.points):
        angle = math.tau * index / corners
        point.co = (radius * math.sin(angle), radius * math.cos(angle), 0, 1)
    tube = bpy.data.objects.new("Neon tube", curve)
    scene.collection.objects.link(tube)
    tube.location, tube.rotation_euler.x = (0, -0.04, 0.6), math.pi / 2

mesh = bpy.data.meshes.new("Wall")
mesh.from_pydata([(-0.8, 0, 0), (0.8, 0, 0), (0.8, 0, 1.2), (-0.8, 0, 1.2)], [], [(0, 1, 2, 3)])
paint = bpy.data.materials.new("Dark paint")
paint.use_nodes = True
shader = next(node for node in paint.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Base Color"].default_value, shader.inputs["Roughness"].default_value = (0.08, 0.08, 0.09, 1), 0.8
mesh.materials.append(paint)
scene.collection.objects.link(bpy.data.objects.new("Wall", mesh))
