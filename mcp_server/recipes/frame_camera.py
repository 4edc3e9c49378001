"""Framing a camera on a subject, with depth of field

Guessed positions crop the subject or lose it. Set the resolution first, then let Blender fit the bounding boxes.
A camera looks along its -Z, and by default clips whatever is nearer than 10 cm.
Keywords: look at, aim, point, fit in view, composition, three-quarter, focal length, lens, focus, DOF, bokeh, close-up,
相机 摄像机 镜头 构图 取景 对准 焦距 景深 视角 特写
"""

import math

import bmesh
import bpy
from mathutils import Euler, Vector

LENS, MARGIN = 70, 1.25
AZIMUTH, PITCH = math.radians(35), math.radians(18)  # from the front (-Y) towards +X; looking down
scene = bpy.context.scene
scene.render.resolution_x, scene.render.resolution_y = 1920, 1080

work, mesh = bmesh.new(), bpy.data.meshes.new("Subject")
bmesh.ops.create_cube(work, size=0.2)
work.to_mesh(mesh)
work.free()
subject = [bpy.data.objects.new("Subject", mesh)]  # list your own objects, without floor or backdrop
scene.collection.objects.link(subject[0])
subject[0].location = (0.5, 0.3, 0.1)

scene.camera = camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
scene.collection.objects.link(camera)
camera.rotation_euler = Euler((math.pi / 2 - PITCH, 0, AZIMUTH))
camera.data.lens = LENS * MARGIN  # fit with a longer lens, so that the real one leaves a border
depsgraph = bpy.context.evaluated_depsgraph_get()  # also brings matrix_world and bound_box up to date
corners = [obj.matrix_world @ Vector(corner) for obj in subject for corner in obj.bound_box]
camera.location, _ = camera.camera_fit_coords(depsgraph, [value for corner in corners for value in corner])
camera.data.lens = LENS

distance = (sum(corners, Vector()) / len(corners) - camera.location).length
camera.data.clip_start, camera.data.clip_end = distance / 100, distance * 1000
camera.data.dof.use_dof, camera.data.dof.focus_distance, camera.data.dof.aperture_fstop = True, distance, 11
# To aim from a place of your own: camera.rotation_euler = (camera.location - target).to_track_quat("Z", "Y").to_euler()
