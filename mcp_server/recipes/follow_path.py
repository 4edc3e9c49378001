"""Follow a path at constant speed

The constraint adds to the object's own location, so leave that at zero. Nothing moves until the offset is animated.
A driver that is plain arithmetic on `frame` is linear, and runs even where scripts are off.
Keywords: animation along a curve, track, route, trajectory, vehicle, car, train, camera fly-through, walkthrough,
dolly, moving, 路径动画 跟随路径 沿曲线 轨迹 轨道 运动 行驶 漫游 运镜 约束
"""

import bpy

ROUTE = [(3, 0, 0), (2, 2, 0), (-1, 1.2, 0), (-3, 1, 0), (-2.5, -1.5, 0), (1, -2, 0)]
scene = bpy.context.scene
scene.frame_start, scene.frame_end = 1, 120

curve = bpy.data.curves.new("Route", "CURVE")
curve.dimensions, curve.twist_mode = "3D", "Z_UP"  # keeps the rider from rolling
curve.resolution_u = 32
spline = curve.splines.new("BEZIER")
spline.bezier_points.add(len(ROUTE) - 1)
spline.use_cyclic_u = True
for point, location in zip(spline.bezier_points, ROUTE, strict=True):
    point.co = location
    point.handle_left_type = point.handle_right_type = "AUTO"
route = bpy.data.objects.new("Route", curve)
scene.collection.objects.link(route)

mesh = bpy.data.meshes.new("Rider")  # a dart that points along +Y; for a fly-through, parent a camera to an empty
corners = [(0, 0.5, 0), (-0.25, -0.3, 0), (0.25, -0.3, 0), (0, -0.2, 0.2)]
mesh.from_pydata(corners, [], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
rider = bpy.data.objects.new("Rider", mesh)
scene.collection.objects.link(rider)
follow = rider.constraints.new("FOLLOW_PATH")
follow.target, follow.use_fixed_location, follow.use_curve_follow = route, True, True
follow.forward_axis, follow.up_axis = "FORWARD_Y", "UP_Z"
frames = scene.frame_end - scene.frame_start + 1  # on an open path, leave out the + 1 to arrive on the last frame
follow.driver_add("offset_factor").driver.expression = f"(frame - {scene.frame_start}) / {frames}"
