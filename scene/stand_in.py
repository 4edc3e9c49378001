"""A copy of the scene to render from, so that the scene itself is left alone."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

import bpy

from ..bridge.errors import JobCancelledError
from ..bridge.local import Steps
from ..bridge.views import View
from ..common.progress import Progress
from .compat import compositor_tree, write_png
from .leftovers import COPY_OF, WAS_SHOWN, discard
from .nodes import all_nodes
from .overrides import overridden
from .unkeyed import camera_kept, unkeyed_kept
from .windows import main_window, showing
from .write_ban import lift_ban

_NAME = "Worldwright view"
_WORK_LIGHT_STRENGTH = 2.5
_STOPPED = "The render was stopped. If that was not you, the GPU may have failed: choose CPU in the preferences."
_PICTURE_NODES = ("CompositorNodeImage", "CompositorNodeMovieClip")


@dataclass
class StandIn:
    """Shares every object with the original, and has a camera and render settings of its own."""

    scene: bpy.types.Scene
    camera: bpy.types.Object
    author_camera: bpy.types.Object | None
    notes: list[str] = field(default_factory=list)

    def crop_to(self, view: View) -> None:
        render = self.scene.render
        render.use_border = render.use_crop_to_border = view.region is not None
        if view.region:  # a quarter pixel in, as Blender rounds down
            left, top, right, bottom = view.region
            render.border_min_x, render.border_max_x = ((each + 0.25) / render.resolution_x for each in (left, right))
            render.border_min_y, render.border_max_y = (
                1 - (each - 0.25) / render.resolution_y for each in (bottom, top)
            )

    def aim(self, view: View) -> None:
        if view.kind == "author":
            self.scene.camera = self.author_camera
            return
        self.scene.camera = self.camera
        self.camera.location, self.camera.rotation_euler = view.location, view.rotation
        self.camera.data.lens = view.lens
        self.camera.data.clip_start, self.camera.data.clip_end = view.clip

    @contextmanager
    def work_light(self) -> Iterator[bpy.types.Object]:
        """A sun that casts no shadows, so that it reaches indoors too."""
        sun = bpy.data.lights.new(_NAME, "SUN")
        sun.energy, sun.use_shadow = _WORK_LIGHT_STRENGTH, False
        lamp = bpy.data.objects.new(_NAME, sun)
        try:
            self.scene.collection.objects.link(lamp)
            yield lamp
        finally:
            bpy.data.batch_remove([lamp, sun])

    def set_size(self, width: int, aspect: float = 1) -> None:
        render = self.scene.render
        render.resolution_x, render.resolution_y = width, round(width / aspect)
        render.resolution_percentage = 100
        render.pixel_aspect_x = render.pixel_aspect_y = 1
        render.use_border = False

    def render(self, path: Path | None = None) -> None:
        if path is not None:
            self.scene.render.filepath = str(path)
        # A scene that is only named gets the shown one's frame number. Showing it frees the renderer that was kept.
        shown, is_movie = main_window().scene, self.scene.render.is_movie_format
        is_in_step = self.scene.frame_current == shown.frame_current and not is_movie
        with camera_kept(shown) if is_in_step else showing(self.scene):
            bpy.ops.render.render(scene=self.scene.name, animation=is_movie, write_still=path is not None)

    def render_in_window(self, path: Path, progress: Progress) -> Steps[None]:
        """As F12 does, on Blender's render thread. The window has to show this scene, or it may hang."""
        stopped: list[object] = []

        def on_cancel(*arguments: object) -> None:
            stopped.append(arguments)

        render, preferences = self.scene.render, bpy.context.preferences
        # A renderer that is kept cannot be freed when a cancel deletes its scene in the middle of a view.
        render.filepath, render.use_lock_interface, render.use_persistent_data = str(path), False, False
        main_window().scene, self.scene[WAS_SHOWN] = self.scene, True
        bpy.app.handlers.render_cancel.append(on_cancel)
        try:
            with (
                overridden(preferences, is_dirty=preferences.is_dirty),
                overridden(preferences.view, render_display_type="NONE"),
            ):
                bpy.ops.render.render("INVOKE_DEFAULT", write_still=True)
            while bpy.app.is_job_running("RENDER"):
                yield progress
        finally:
            lift_ban()
            if on_cancel in bpy.app.handlers.render_cancel:
                bpy.app.handlers.render_cancel.remove(on_cancel)
        if stopped:
            raise JobCancelledError(_STOPPED)


def author_camera(scene: bpy.types.Scene) -> bpy.types.Object | None:
    """The scene's camera. Blender lets any object be one, which tells us nothing."""
    return scene.camera if scene.camera and scene.camera.type == "CAMERA" else None


@contextmanager
def stand_in(original: bpy.types.Scene, engine: str = "CYCLES") -> Iterator[StandIn]:
    with nullcontext() if bpy.app.background else unkeyed_kept(original), _copy_of(original, engine) as copy:
        yield copy


@contextmanager
def _copy_of(original: bpy.types.Scene, engine: str) -> Iterator[StandIn]:
    layer_name = bpy.context.view_layer.name
    scene = original.copy()
    optics = bpy.data.cameras.new(_NAME)
    camera = bpy.data.objects.new(_NAME, optics)
    scene.name, scene[COPY_OF], optics[COPY_OF] = _NAME, original, True
    try:
        scene.collection.objects.link(camera)
        scene.camera = camera
        scene.timeline_markers.clear()  # a marker would switch the camera back
        render = scene.render
        render.engine, render.use_persistent_data = engine, True
        render.use_sequencer = render.use_stamp = render.use_multiview = render.use_render_cache = False
        render.use_single_layer = render.use_file_extension = False
        write_png(render)
        copy = StandIn(scene, camera, author_camera(original))
        with ExitStack() as muted:
            _tame_compositor(copy, muted)
            if not render.use_compositing:
                for layer in scene.view_layers:
                    layer.use = layer.name == layer_name
            yield copy
    finally:
        with suppress(ReferenceError):  # the artist has deleted it
            discard(scene)


def _tame_compositor(copy: StandIn, muted: ExitStack) -> None:
    """Keep the author's grading, but write none of the author's files, and show nothing that is not this render."""
    scene, tree = copy.scene, compositor_tree(copy.scene)
    if tree is None or not scene.render.use_compositing:
        scene.render.use_compositing = False
        return
    nodes = list(all_nodes(tree))
    layers = [node for node in nodes if node.bl_idname == "CompositorNodeRLayers"]
    for node in layers:
        if node.scene == bpy.context.scene:
            muted.enter_context(overridden(node, scene=scene, layer=node.layer))
    for node in nodes:
        if node.bl_idname == "CompositorNodeOutputFile":
            muted.enter_context(overridden(node, mute=True))
    has_output = any(node.bl_idname in ("CompositorNodeComposite", "NodeGroupOutput") for node in tree.nodes)
    if not (has_output and layers):
        scene.render.use_compositing = False
    elif any(node.scene != scene for node in layers) or any(node.bl_idname in _PICTURE_NODES for node in nodes):
        scene.render.use_compositing = False
        copy.notes.append("The compositor was left out, as it mixes in pictures that are not renders of this scene.")
