"""Glass, clear and frosted

Glass needs a wall with thickness and outward normals, and enough bounces, or it renders black. Use transmission,
not alpha. It shows only what it reflects and refracts, so give it a lit backdrop.
Keywords: transparent, translucent, refraction, IOR, tumbler, cup, bottle, crystal, acrylic, ice, solidify,
玻璃 磨砂 透明 半透明 折射 水晶 杯子 材质
"""

import bmesh
import bpy

RADIUS, HEIGHT, WALL = 0.04, 0.11, 0.003
scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.max_bounces = scene.cycles.transmission_bounces = 16  # each wall takes two
scene.cycles.glossy_bounces = 8

for name, roughness, x in [("Clear glass", 0.0, -0.055), ("Frosted glass", 0.35, 0.055)]:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = (1, 1, 1, 1)  # the default grey darkens every crossing
    shader.inputs["Transmission Weight"].default_value = 1
    shader.inputs["Roughness"].default_value = roughness
    shader.inputs["IOR"].default_value = 1.5  # ice 1.31, water 1.33, diamond 2.42

    work, mesh = bmesh.new(), bpy.data.meshes.new(name)
    bmesh.ops.create_cone(work, cap_ends=True, segments=64, radius1=RADIUS * 0.85, radius2=RADIUS, depth=HEIGHT)
    work.faces.remove(max(work.faces, key=lambda face: face.calc_center_median().z))
    work.to_mesh(mesh)
    work.free()
    mesh.shade_smooth()
    mesh.materials.append(material)
    tumbler = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(tumbler)
    tumbler.location = (x, 0, HEIGHT / 2 + 0.0002)  # a face exactly on the table renders black
    wall = tumbler.modifiers.new("Wall", "SOLIDIFY")
    wall.thickness, wall.use_even_offset = WALL, True
    lip = tumbler.modifiers.new("Lip", "BEVEL")
    lip.width, lip.segments, lip.harden_normals = WALL / 3, 3, True
