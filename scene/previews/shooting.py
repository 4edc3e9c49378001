"""Rendering the tiles of a contact sheet from a stand-in for the scene."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np

from ...bridge.errors import RequestError
from ...bridge.previews import CameraAspect, Previews, RenderPreviews, Tile
from ..facts.settings import describe_units
from ..geometry.capture import rendered_names
from ..overrides import overridden
from ..rendering import Renderer
from ..stand_in import StandIn, author_camera, stand_in
from ..views.pose import axes_from
from .cutaway import Cutaway
from .film import fit_to_tile, make_quick, whole_view
from .framing import Survey, survey_frames
from .lighting import follow_camera, is_lit, work_lighting
from .subject import Subject, match_objects
from .timeline import time_restored, unbaked_simulations


def camera_aspect(request: CameraAspect) -> float | None:
    scene = bpy.context.scene
    if author_camera(scene) is None and not any(marker.camera for marker in scene.timeline_markers):
        return None
    render = scene.render
    return render.resolution_x * render.pixel_aspect_x / (render.resolution_y * render.pixel_aspect_y)


def render_previews(request: RenderPreviews) -> Previews:
    scene, names = bpy.context.scene, match_objects(request.objects)
    now = scene.frame_current
    request = replace(request, tiles=[replace(t, frame=now) if t.frame is None else t for t in request.tiles])
    with _without_a_new_render_result(), time_restored(scene), ExitStack() as stack:
        survey = survey_frames(request, names)
        shown = survey.names if request.isolate else None
        copy = stack.enter_context(stand_in(scene))
        if shown is not None:
            _isolate(copy.scene, shown)
        lamp = None
        if request.lighting == "work" or (request.lighting is None and not is_lit(shown)):
            lamp = stack.enter_context(work_lighting(copy))
            if request.lighting is None:
                copy.notes.append("Nothing lights it yet, so a work light and a grey sky were used for this picture.")
        if len(survey.subjects) > 1 and unbaked_simulations(scene):
            copy.notes.append("A simulation is not baked, so it may stand still: bpy.ops.ptcache.bake_all().")
        make_quick(copy.scene, request.tiles)
        crew = _Crew(request, survey, copy, Renderer(copy, request.device), lamp)
        cameras, cuts = zip(*map(crew.shoot, request.tiles), strict=True)
    size = np.ptp(survey.outline, axis=0) * describe_units(scene).metres_per_unit
    return Previews(now, survey.names, size.tolist(), list(cameras), list(cuts), copy.notes)


class _Crew:
    def __init__(
        self, request: RenderPreviews, survey: Survey, copy: StandIn, renderer: Renderer, lamp: bpy.types.Object | None
    ) -> None:
        self._request, self._survey, self._copy, self._renderer, self._lamp = request, survey, copy, renderer, lamp
        self._cutaways: dict[Subject, Cutaway] = {}

    def shoot(self, tile: Tile) -> tuple[str | None, list[str]]:
        """The scene's camera if that was used, and what was cut away."""
        scene, copy = bpy.context.scene, self._copy
        if scene.frame_current != tile.frame:
            scene.frame_set(tile.frame)
        copy.scene.frame_current = tile.frame
        fit_to_tile(copy.scene.render, self._request, tile)
        with ExitStack() as stack:
            if tile.angles or self._lamp:
                _leave_out_effects(copy.scene, stack)
            if tile.angles:
                cut_away = self._aim_at_subject(tile, tile.angles, stack)
                rotation = copy.camera.rotation_euler
            elif camera := author_camera(scene):
                copy.scene.camera, cut_away, rotation = camera, [], camera.matrix_world.to_euler()
            else:
                raise RequestError(f"There is no camera at frame {tile.frame}. Set scene.camera.")
            if self._lamp:
                follow_camera(self._lamp, rotation)
            self._renderer.write(Path(tile.path))
        return None if tile.angles else copy.scene.camera.name_full, cut_away

    def _aim_at_subject(self, tile: Tile, angles: tuple[float, float], stack: ExitStack) -> list[str]:
        width, height = whole_view(self._request, tile)
        view = self._survey.view_from(*angles, width / height)
        self._copy.aim(view)
        subject = self._survey.subjects[tile.frame]
        if subject is None or self._request.isolate:
            return []
        cutaway = self._cutaways.setdefault(subject, Cutaway(subject))
        cut = stack.enter_context(cutaway.seen_from(np.array(view.location), self._copy.scene))
        if cut.needs_clipping:
            depths = (cutaway.target.outline - view.location) @ axes_from(*angles)[2]
            self._copy.camera.data.clip_start = 0.99 * depths.min()
        return cut.names


def _leave_out_effects(scene: bpy.types.Scene, stack: ExitStack) -> None:
    """Grading, outlines and blur are set up for the scene's own camera and light."""
    stack.enter_context(overridden(scene.render, use_compositing=False, use_freestyle=False, use_motion_blur=False))
    for layer in scene.view_layers:
        stack.enter_context(overridden(layer, use=layer.name == bpy.context.view_layer.name))


def _isolate(scene: bpy.types.Scene, names: list[str]) -> None:
    """The stand-in has a root collection of its own, so no object has to be hidden."""
    root, wanted, rendered = scene.collection, set(names), rendered_names()
    kept = [o for o in scene.objects if o.name_full in wanted or (o.type == "LIGHT" and o.name_full in rendered)]
    for child in list(root.children):
        root.children.unlink(child)
    for obj in [obj for obj in root.objects if obj.type != "CAMERA"]:
        root.objects.unlink(obj)
    for obj in kept:
        root.objects.link(obj)
    scene.background_set = None


@contextmanager
def _without_a_new_render_result() -> Iterator[None]:
    known = set(bpy.data.images)
    try:
        yield
    finally:
        bpy.data.batch_remove([image for image in set(bpy.data.images) - known if image.source == "VIEWER"])
