"""A scene's own settings, and the files that it depends on."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Literal

import bpy

from ...bridge.facts import ExternalFile, Physics, Render, Units
from ..compat import compositor_tree, shader_tree
from ..files import resolve
from .scope import Scope
from .values import number, vec3

_OTHER_FILES = {"fonts": "font", "sounds": "sound", "movieclips": "clip", "volumes": "volume", "cache_files": "cache"}


def describe_units(scene: bpy.types.Scene) -> Units:
    units = scene.unit_settings
    scale = 1.0 if units.system == "NONE" else float(f"{units.scale_length:.6g}")
    return Units(units.system, units.length_unit, scale)


def resolution(scene: bpy.types.Scene) -> tuple[int, int]:
    render, percentage = scene.render, scene.render.resolution_percentage
    return render.resolution_x * percentage // 100, render.resolution_y * percentage // 100


def frame_rate(scene: bpy.types.Scene) -> float:
    return scene.render.fps / scene.render.fps_base


def describe_render(scene: bpy.types.Scene) -> Render:
    render, is_cycles = scene.render, scene.render.engine == "CYCLES"
    is_eevee = render.engine.startswith("BLENDER_EEVEE")
    compositor = compositor_tree(scene) if render.use_compositing else None
    denoise_node = bool(compositor and any(node.bl_idname == "CompositorNodeDenoise" for node in compositor.nodes))
    return Render(
        samples=scene.cycles.samples if is_cycles else scene.eevee.taa_render_samples if is_eevee else None,
        denoising=(is_cycles and scene.cycles.use_denoising) or denoise_node,
        transparent=render.film_transparent,
        motion_blur=render.use_motion_blur,
        compositing=compositor is not None,
        view_transform=scene.view_settings.view_transform,
        look=scene.view_settings.look,
        exposure=number(scene.view_settings.exposure),
        file_format=render.image_settings.file_format,
        color_depth=render.image_settings.color_depth,
        video_codec=render.ffmpeg.codec if render.image_settings.file_format == "FFMPEG" else None,
    )


def describe_physics(scene: bpy.types.Scene, fps: float) -> Physics:
    gravity = vec3(scene.gravity, 1.0 if scene.use_gravity else 0.0)
    if (world := scene.rigidbody_world) is None:
        return Physics(gravity, None, None, None)
    return Physics(gravity, number(world.substeps_per_frame * fps), world.solver_iterations, world.point_cache.is_baked)


def external_files(scope: Scope) -> list[ExternalFile]:
    textures = _textures(scope)
    blocks = [(image, "image") for image in bpy.data.images if image.source in ("FILE", "SEQUENCE", "MOVIE", "TILED")]
    blocks += [(library, "library") for library in bpy.data.libraries]
    blocks += [(block, kind) for collection, kind in _OTHER_FILES.items() for block in getattr(bpy.data, collection)]
    return [
        ExternalFile(block.name, block.filepath.replace("\\", "/"), kind, _state(block), block in textures)
        for block, kind in blocks
        if block in scope and block.filepath not in ("", "<builtin>")
    ]


def missing_names(files: list[ExternalFile]) -> list[str]:
    lost = (file for file in files if file.state == "missing" and file.kind in ("image", "library"))
    return sorted({PurePosixPath(file.path.lstrip("/")).name for file in lost})


def _state(block: bpy.types.ID) -> Literal["packed", "found", "missing"]:
    if getattr(block, "packed_file", None):
        return "packed"
    path = block.filepath
    if tiles := getattr(block, "tiles", None):
        row, column = divmod(tiles[0].number - 1001, 10)
        path = path.replace("<UDIM>", str(tiles[0].number)).replace("<UVTILE>", f"u{column + 1}_v{row + 1}")
    try:
        return "found" if resolve(path, block).is_file() else "missing"
    except OSError:  # a folder that we may not enter, or a name too long for this system
        return "missing"


def _textures(scope: Scope) -> set[bpy.types.Image]:
    images = {getattr(texture, "image", None) for texture in scope.of(bpy.data.textures)}
    for tree in _surface_trees(scope):
        for node in tree.nodes:
            images.add(getattr(node, "image", None))
            if tree.type == "GEOMETRY":
                images.update(socket.default_value for socket in node.inputs if socket.type == "IMAGE")
    return images - {None}


def _surface_trees(scope: Scope) -> Iterator[bpy.types.NodeTree]:
    yield from (tree for owner in scope.of((*bpy.data.materials, *bpy.data.worlds)) if (tree := shader_tree(owner)))
    yield from (tree for tree in scope.of(bpy.data.node_groups) if tree.type != "COMPOSITING")
