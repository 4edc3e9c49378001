"""A room with window and door openings, cut by booleans

Walls need thickness, or light leaks in. A cutter must reach past both faces of its wall and be hidden from the render.
Sky through a small opening is noisy, so put an area light in each window.
Keywords: interior, indoor, architecture, house, building, wall, floor, ceiling, doorway, hole, subtract, difference,
房间 室内 墙 窗户 窗 门洞 开洞 布尔 建筑 客厅 卧室
"""

import math

import bmesh
import bpy
from mathutils import Matrix

WIDTH, DEPTH, HEIGHT, WALL = 5, 4, 2.7, 0.2  # inside; the floor is at 0
scene = bpy.context.scene


def add(name: str, data: bpy.types.ID, location: tuple) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    obj.location = location
    return obj


def add_box(name: str, size: tuple, location: tuple) -> bpy.types.Object:
    work, mesh = bmesh.new(), bpy.data.meshes.new(name)
    bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((*size, 1)))
    work.to_mesh(mesh)
    work.free()
    return add(name, mesh, location)


def cut(name: str, size: tuple, location: tuple) -> None:
    cutter = add_box(name, size, location)
    cutter.hide_render, cutter.display_type = True, "WIRE"
    boolean = room.modifiers.new(name, "BOOLEAN")
    boolean.operation, boolean.solver, boolean.object = "DIFFERENCE", "EXACT", cutter


room = add_box("Room", (WIDTH + 2 * WALL, DEPTH + 2 * WALL, HEIGHT + 2 * WALL), (0, 0, HEIGHT / 2))
cut("Inside", (WIDTH, DEPTH, HEIGHT), (0, 0, HEIGHT / 2))
cut("Door", (2 * WALL, 0.9, 2.1), ((WIDTH + WALL) / 2, 0.6, 1.051))
for x in (-1.1, 1.1):
    cut("Window", (1.2, 2 * WALL, 1.4), (x, (DEPTH + WALL) / 2, 1.6))
    light = bpy.data.lights.new("Window light", "AREA")
    light.shape, light.size, light.size_y, light.energy = "RECTANGLE", 1.2, 1.4, 25
    add("Window light", light, (x, DEPTH / 2 + WALL, 1.6)).rotation_euler.x = -math.pi / 2

scene.camera = add("Camera", bpy.data.cameras.new("Camera"), (0.4 - WIDTH / 2, 0.3 - DEPTH / 2, 1.4))
scene.camera.rotation_euler = (math.pi / 2, 0, math.radians(-38))  # level, so that verticals stay vertical
scene.camera.data.lens = 20
