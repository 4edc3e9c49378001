"""The render settings of a preview: few samples, a cheap denoiser, and only the part of the view that is wanted."""

import bpy
import numpy as np

from ...bridge.previews import RenderPreviews, Tile
from ..devices import has_denoiser
from ..rendering import denoise_quickly, set_samples

_SAMPLES_IN_ALL = 1_400_000
"""Over all pixels of all tiles, so that a small sheet is cleaner and a large one not much slower."""
_FEWEST_SAMPLES, _MOST_SAMPLES = 2, 16
_WITHOUT_DENOISER = 3
_LONGEST_SIDE = 65536


def make_quick(scene: bpy.types.Scene, tiles: list[Tile]) -> None:
    cycles, render = scene.cycles, scene.render
    pixels = sum(tile.width * tile.height for tile in tiles)
    samples = int(np.clip(round(_SAMPLES_IN_ALL / pixels), _FEWEST_SAMPLES, _MOST_SAMPLES))
    set_samples(scene, samples if has_denoiser() else samples * _WITHOUT_DENOISER)
    cycles.use_denoising, cycles.use_adaptive_sampling = has_denoiser(), False
    denoise_quickly(scene)
    cycles.denoising_input_passes = "RGB_ALBEDO_NORMAL"
    for layer in scene.view_layers:
        layer.cycles.use_denoising = True
    render.resolution_percentage, render.pixel_aspect_x, render.pixel_aspect_y = 100, 1, 1
    render.image_settings.compression = 0


def whole_view(request: RenderPreviews, tile: Tile) -> tuple[float, float]:
    """The width and height in pixels of the view whose region fills the tile."""
    left, top, right, bottom = request.region
    return tile.width / (right - left), tile.height / (bottom - top)


def fit_to_tile(render: bpy.types.RenderSettings, request: RenderPreviews, tile: Tile) -> None:
    width, height = whole_view(request, tile)
    scale = min(1, _LONGEST_SIDE / max(width, height))
    render.resolution_x, render.resolution_y = round(width * scale), round(height * scale)
    left, top, right, bottom = request.region
    render.use_border = render.use_crop_to_border = request.region != (0, 0, 1, 1)
    render.border_min_x, render.border_max_x = left, right
    render.border_min_y, render.border_max_y = 1 - bottom, 1 - top
