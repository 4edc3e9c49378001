"""Cloth simulation: a tablecloth draped over a table

Cloth needs many faces, a gap above its collider, and a bake: jumping to a frame that is not baked shows it flat.
The cache has a frame range of its own. Put Subdivision after Cloth.
Keywords: drape, fold, wrinkle, curtain, flag, blanket, sheet, physics, collision, soft,
布料模拟 布料解算 桌布 窗帘 旗帜 褶皱 垂坠 毯子
"""

import bmesh
import bpy

FRAMES = 24
scene = bpy.context.scene


def add(name: str, work: bmesh.types.BMesh, z: float, color: tuple) -> bpy.types.Object:
    mesh, material = bpy.data.meshes.new(name), bpy.data.materials.new(name)
    work.to_mesh(mesh)
    work.free()
    material.use_nodes = True
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value, shader.inputs["Roughness"].default_value = color, 0.9
    mesh.materials.append(material)
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    obj.location.z = z
    return obj


work = bmesh.new()
bmesh.ops.create_cone(work, cap_ends=True, segments=20, radius1=0.35, radius2=0.35, depth=0.45)
table = add("Table", work, 0.225, (0.12, 0.06, 0.03, 1))
table.modifiers.new("Collision", "COLLISION")
table.collision.thickness_outer, table.collision.cloth_friction = 0.005, 40

work = bmesh.new()
bmesh.ops.create_grid(work, x_segments=24, y_segments=24, size=0.55)  # size is half the side
sheet = add("Tablecloth", work, 0.48, (0.1, 0.22, 0.45, 1))
sheet.data.shade_smooth()
cloth = sheet.modifiers.new("Cloth", "CLOTH")
cloth.settings.bending_stiffness = 0.5  # silk 0.05, denim 10
cloth.collision_settings.distance_min = 0.012
# To hang a curtain or a flag, name a vertex group of pinned points in cloth.settings.vertex_group_mass.
cloth.point_cache.frame_start, cloth.point_cache.frame_end = 1, FRAMES
with bpy.context.temp_override(point_cache=cloth.point_cache):
    bpy.ops.ptcache.bake(bake=True)
sheet.modifiers.new("Smooth", "SUBSURF")
scene.frame_set(FRAMES)
