"""Tubes along curves: a cable and a spring

A chain of cylinders has gaps and kinks; a bevelled curve has neither. New Bezier points have no handles until these are
set to AUTO, and the ends are open unless capped.
Keywords: pipe, hose, wire, rope, cord, handle, railing, spout, coil, helix, spiral, sweep, spline, taper,
管道 管子 曲线 电线 电缆 绳子 弹簧 螺旋 把手 扶手 软管
"""

import math

import bpy


def add_tube(name: str, points: list[tuple], radius: float, color: tuple, metallic: float) -> bpy.types.Object:
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions, curve.use_fill_caps = "3D", True
    curve.bevel_depth, curve.bevel_resolution = radius, 4
    spline = curve.splines.new("BEZIER")
    spline.bezier_points.add(len(points) - 1)  # a new spline already has one
    for point, location in zip(spline.bezier_points, points, strict=True):
        point.co = location  # point.radius scales the tube here, for a taper
        point.handle_left_type = point.handle_right_type = "AUTO"
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    for socket, value in {"Base Color": color, "Metallic": metallic, "Roughness": 0.35}.items():
        shader.inputs[socket].default_value = value
    curve.materials.append(material)
    tube = bpy.data.objects.new(name, curve)
    bpy.context.scene.collection.objects.link(tube)
    return tube


route = [(-0.2, -0.05), (-0.1, 0.05), (-0.04, -0.08), (0.1, -0.08), (0.16, 0.08)]
add_tube("Cable", [(x, y, 0.005) for x, y in route], 0.005, (0.5, 0.02, 0.02, 1), metallic=0)

TURNS, STEPS, RADIUS, PITCH, WIRE = 7, 8, 0.03, 0.018, 0.003
angles = [math.tau * step / STEPS for step in range(TURNS * STEPS + 1)]
helix = [(RADIUS * math.cos(angle), RADIUS * math.sin(angle), WIRE + PITCH * angle / math.tau) for angle in angles]
add_tube("Spring", helix, WIRE, (0.5, 0.5, 0.52, 1), metallic=1).location.x = 0.04
