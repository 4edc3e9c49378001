"""Where Blender's API differs between 4.2 and later versions."""

from collections.abc import Iterator
from typing import Any

import bpy


def compositor_tree(scene: bpy.types.Scene) -> bpy.types.NodeTree | None:
    if hasattr(scene, "compositing_node_group"):
        return scene.compositing_node_group
    return scene.node_tree if scene.use_nodes else None


def shader_tree(owner: bpy.types.Material | bpy.types.World) -> bpy.types.NodeTree | None:
    return owner.node_tree if bpy.app.version >= (5, 0) or owner.use_nodes else None


def action_curves(action: bpy.types.Action) -> Iterator[bpy.types.FCurve]:
    if hasattr(action, "fcurves"):
        yield from action.fcurves
        return
    for layer in action.layers:
        for strip in layer.strips:
            for bag in strip.channelbags:
                yield from bag.fcurves


def add_on_properties(block: bpy.types.ID) -> Any:
    """Where the values of registered properties are stored, also in a Blender that has not registered them."""
    return block.bl_system_properties_get(do_create=True) if hasattr(block, "bl_system_properties_get") else block


def sequencer_strips(scene: bpy.types.Scene) -> Any:
    editor = scene.sequence_editor_create()
    return editor.strips if hasattr(editor, "strips") else editor.sequences


def write_mp4(render: bpy.types.RenderSettings) -> None:
    if hasattr(render.image_settings, "media_type"):
        render.image_settings.media_type = "VIDEO"
    render.image_settings.file_format = "FFMPEG"
    render.ffmpeg.format, render.ffmpeg.codec = "MPEG4", "H264"


def write_png(render: bpy.types.RenderSettings) -> None:
    settings = render.image_settings
    if hasattr(settings, "media_type"):
        settings.media_type = "IMAGE"
    settings.file_format, settings.color_depth = "PNG", "8"
    settings.color_mode = "RGBA" if render.film_transparent else "RGB"
    settings.color_management = "FOLLOW_SCENE"
