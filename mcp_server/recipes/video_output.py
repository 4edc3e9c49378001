"""Output settings for an MP4 video

H.264 refuses an odd width or height. The frame range includes both ends, and the real rate is fps / fps_base.
This only sets the scene up: rendering an animation inside a script would outlast its time limit.
Keywords: movie, film, FFmpeg, H264, codec, encode, export animation, frame rate, duration, seconds, 1080p, motion blur,
视频 影片 动画输出 导出 编码 帧率 时长 分辨率 渲染设置
"""

import bpy

SECONDS, FPS = 5, 24
scene = bpy.context.scene
render = scene.render
render.resolution_x, render.resolution_y, render.resolution_percentage = 1920, 1080, 100
render.fps, render.fps_base = FPS, 1
scene.frame_start, scene.frame_end = 1, SECONDS * FPS

if hasattr(render.image_settings, "media_type"):  # Blender 5 offers FFMPEG only after this
    render.image_settings.media_type = "VIDEO"
render.image_settings.file_format = "FFMPEG"
render.ffmpeg.format, render.ffmpeg.codec = "MPEG4", "H264"  # the default container is Matroska
render.ffmpeg.constant_rate_factor, render.ffmpeg.audio_codec = "HIGH", "NONE"
render.filepath = "//final.mp4"  # beside the .blend
render.film_transparent = False  # H.264 has no alpha

render.engine = "CYCLES"
scene.cycles.samples = 32  # paid for on every frame
render.use_persistent_data = True  # keeps the scene loaded between frames
render.use_motion_blur, render.motion_blur_shutter = True, 0.5
