"""Scattering instances over a surface with geometry nodes

Thousands of objects are slow, and instances nearly free: do not realize them. Join the ground back in, or it vanishes.
Keywords: distribute, points, random, procedural, grass, meadow, forest, pebbles, flowers, vegetation, particles,
散布 分布 几何节点 实例 随机 草地 森林 植被 程序化
"""

import math

import bpy

scene = bpy.context.scene
blade = bpy.data.meshes.new("Grass blade")  # any object will do, with its origin at its foot
outline = [(-0.006, 0, 0), (0.006, 0, 0), (0.005, 0.015, 0.1), (-0.005, 0.015, 0.1), (0, 0.06, 0.18)]
blade.from_pydata(outline, [], [(0, 1, 2, 3), (3, 2, 4)])
source = bpy.data.objects.new("Grass blade", blade)  # in no collection, so that only its instances show
mesh = bpy.data.meshes.new("Meadow")
mesh.from_pydata([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], [], [(0, 1, 2, 3)])
ground = bpy.data.objects.new("Meadow", mesh)
scene.collection.objects.link(ground)
for data, color in [(blade, (0.1, 0.26, 0.03, 1)), (mesh, (0.06, 0.04, 0.02, 1))]:
    material = bpy.data.materials.new(data.name)
    material.use_nodes = True
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value, shader.inputs["Roughness"].default_value = color, 0.8
    data.materials.append(material)

tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
for side in ("INPUT", "OUTPUT"):  # a new group has no sockets
    tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
new, link = tree.nodes.new, tree.links.new
surface, points = new("NodeGroupInput").outputs[0], new("GeometryNodeDistributePointsOnFaces")
points.inputs["Density"].default_value = 1500  # per square metre: about 0.02 for trees
link(surface, points.inputs["Mesh"])
info, place = new("GeometryNodeObjectInfo"), new("GeometryNodeInstanceOnPoints")
info.inputs["Object"].default_value, info.inputs["As Instance"].default_value = source, True
link(points.outputs["Points"], place.inputs["Points"])
link(info.outputs["Geometry"], place.inputs["Instance"])
for socket, kind, low, high in [
    ("Rotation", "FLOAT_VECTOR", (-0.2, -0.2, 0), (0.2, 0.2, math.tau)),
    ("Scale", "FLOAT", 0.5, 1.3),
]:
    chance = new("FunctionNodeRandomValue")
    chance.data_type = kind  # set first: it decides which sockets the names below mean
    chance.inputs["Min"].default_value, chance.inputs["Max"].default_value = low, high
    link(chance.outputs["Value"], place.inputs[socket])
join = new("GeometryNodeJoinGeometry")
link(surface, join.inputs[0])
link(place.outputs["Instances"], join.inputs[0])
link(join.outputs[0], new("NodeGroupOutput").inputs[0])
ground.modifiers.new("Scatter", "NODES").node_group = tree
