"""Output settings for a PNG still, with a transparent background

Transparency needs both a transparent film and RGBA. Without a shadow catcher, the subject then seems to float.
The AgX view transform softens highlights but pales strong colours: use Standard where a colour must be exact.
Keywords: render settings, Cycles, samples, resolution, alpha, cutout, colour management, color, exposure, denoise,
noise, fireflies, 静帧 图片输出 渲染设置 透明背景 分辨率 采样 降噪 色彩管理 曝光 阴影捕捉
"""

import bpy

scene = bpy.context.scene
render = scene.render
render.engine = "CYCLES"
render.resolution_x, render.resolution_y, render.resolution_percentage = 2048, 2048, 100
scene.cycles.samples, scene.cycles.adaptive_threshold = 128, 0.02
scene.cycles.sample_clamp_indirect = 5  # against fireflies
scene.cycles.use_denoising = bool(scene.cycles.denoiser)  # some builds have no denoiser, and fail if asked for one
scene.view_settings.view_transform = "AgX"
scene.view_settings.look, scene.view_settings.exposure = "AgX - Medium High Contrast", 0

if hasattr(render.image_settings, "media_type"):  # Blender 5 offers PNG only after this
    render.image_settings.media_type = "IMAGE"
render.image_settings.file_format = "PNG"
render.image_settings.color_mode, render.image_settings.color_depth = "RGBA", "16"
render.film_transparent = True
render.filepath = "//final.png"  # beside the .blend

mesh = bpy.data.meshes.new("Shadow catcher")
mesh.from_pydata([(-5, -5, 0), (5, -5, 0), (5, 5, 0), (-5, 5, 0)], [], [(0, 1, 2, 3)])
floor = bpy.data.objects.new("Shadow catcher", mesh)
scene.collection.objects.link(floor)
floor.is_shadow_catcher = True
