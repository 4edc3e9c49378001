"""Baking: a frame at a time, so that it can be watched, stopped and held to its limits."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import bpy
import numpy as np

from ...bridge.errors import RequestError
from ...bridge.local import Steps
from ...bridge.motion import NO_FLUID_SOLVER, Bake, ListSolvers, SetUpClip, TryFluidSolver
from ...bridge.requests import OpenFile
from ...common.progress import Progress
from ..compat import write_mp4
from ..files import open_file
from ..live.census import take_census
from ..live.edit import editing
from ..live.workspace import wait_for_the_artist, working_scene
from ..windows import showing
from .solvers import FLUID, Solver, solvers_of
from .stamps import stamp

_BYTES_A_POINT = 40
_EXPLODED = 1e4
"""In metres."""
_SECONDS_BETWEEN_PAUSES = 0.1


def list_solvers(request: ListSolvers) -> list[str]:
    return list(dict.fromkeys(solver.kind for solver in solvers_of(bpy.context.scene)))


def bake(request: Bake) -> Steps[list[str]]:
    yield from wait_for_the_artist()
    scene = working_scene()
    if not (solvers := solvers_of(scene)):
        return []
    if not request.has_fluid_solver and any(each.kind == FLUID for each in solvers):
        raise RequestError(f"Nothing was baked. {NO_FLUID_SOLVER}")
    frames, shown = range(scene.frame_start, scene.frame_end + 1), scene.frame_current
    if (megabytes := sum(map(_points_of, solvers)) * len(frames) * _BYTES_A_POINT / 1e6) > request.megabytes:
        way_out = "Use fewer particles, vertices or frames."
        raise RequestError(
            f"Nothing was baked: it would take {megabytes:,.0f} MB, and "
            f"the limit is {request.megabytes:,.0f}. {way_out}"
        )
    with editing(scene, "Free Bakes") as edit:
        bpy.ops.ptcache.free_bake_all()
        for number, solver in enumerate(solvers):
            _prepare(solver, frames, Path(request.folder) / str(number))
        edit.commit(take_census())
    try:
        yield from _play(scene, solvers, frames, request)
        with editing(scene, "Bake") as edit:
            bpy.ops.ptcache.bake_all(bake=True)  # it finds the frames in the caches
            scene.frame_set(frames[-1])
            stamp(scene, solvers)
            scene.frame_set(shown)
            edit.commit(take_census())
    finally:
        with showing(working_scene()):
            working_scene().frame_set(shown)
    return [*_lines(solvers), *edit.notes]


def _prepare(solver: Solver, frames: range, folder: Path) -> None:
    if cache := solver.cache:
        for flag in ("use_external", "use_disk_cache"):  # in memory, it travels within the .blend
            if getattr(cache, flag):  # setting one that is off already can crash Blender
                setattr(cache, flag, False)
        cache.frame_start, cache.frame_end = min(cache.frame_start, frames[0]), frames[-1]
        solver.obj.update_tag()
    elif domain := solver.domain:
        domain.cache_directory, domain.cache_type = str(folder / f"{time.time_ns():x}"), "REPLAY"
        domain.cache_frame_start, domain.cache_frame_end = frames[0], frames[-1]


def _play(scene: bpy.types.Scene, solvers: Sequence[Solver], frames: range, request: Bake) -> Steps[None]:
    """From any frames that a cache is meant to run before the clip starts."""
    began = paused = time.monotonic()
    first = min([frames[0], *(each.cache.frame_start for each in solvers if each.cache and each.kind != "particles")])
    for frame in range(first, frames[-1] + 1):
        with showing(scene):
            scene.frame_set(frame)
            if name := _exploded(solvers):
                raise RequestError(
                    f"The bake was stopped: {name} explodes at frame {frame}. Raise its "
                    "quality or substeps, and let nothing overlap at the start."
                )
        if (now := time.monotonic()) - began > request.seconds:
            raise RequestError(
                f"The bake was stopped at frame {frame} of {frames[-1]}, after its limit "
                f"of {request.seconds:g} s. Simplify it, or raise timeout_s."
            )
        if any(each.domain for each in solvers) and _megabytes_in(Path(request.folder)) > request.megabytes:
            raise RequestError(
                f"The bake was stopped at frame {frame}: its cache is past "
                f"{request.megabytes:,.0f} MB. Lower the resolution."
            )
        if now - paused > _SECONDS_BETWEEN_PAUSES or frame == first:
            yield Progress("Baking", frame - first, frames[-1] - first + 1)
            yield from wait_for_the_artist()
            paused = time.monotonic()


def _exploded(solvers: Sequence[Solver]) -> str | None:
    depsgraph = bpy.context.evaluated_depsgraph_get()
    for solver in (each for each in solvers if each.kind in ("cloth", "soft body")):
        if not np.abs(np.array(solver.obj.evaluated_get(depsgraph).bound_box)).max() < _EXPLODED:
            return str(solver.obj.name)
    return None


def _points_of(solver: Solver) -> int:
    if solver.kind == "particles":
        systems = (each.settings for each in solver.obj.particle_systems if each.point_cache == solver.cache)
        return sum(
            round(each.count * min(1, each.lifetime / max(each.frame_end - each.frame_start, 1))) for each in systems
        )
    return len(solver.obj.data.vertices) if solver.cache and solver.obj.type == "MESH" else 0


def _megabytes_in(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def _lines(solvers: Sequence[Solver]) -> Iterator[str]:
    for solver in solvers:
        if solver.cache or solver.domain:
            yield f"Baked {solver.label}."
        else:
            yield f"Played {solver.label}, which runs again whenever the clip is played from its start."


def try_fluid_solver(request: TryFluidSolver) -> bool:
    open_file(OpenFile())
    if not bpy.app.build_options.fluid:
        return False
    bpy.ops.mesh.primitive_cube_add(size=0.5)
    bpy.ops.object.quick_liquid()
    domain = bpy.context.object
    settings = domain.modifiers[-1].domain_settings
    settings.resolution_max, settings.cache_directory = 12, bpy.app.tempdir
    for frame in (1, 2, 3):
        bpy.context.scene.frame_set(frame)
    return any(Path(bpy.app.tempdir, "data").glob("*"))


def set_up_clip(request: SetUpClip) -> Steps[None]:
    yield from wait_for_the_artist()
    scene = working_scene()
    with editing(scene, "Set Up Clip") as edit:
        render = scene.render
        render.resolution_x, render.resolution_y, render.fps = request.width, request.height, request.fps
        scene.frame_start, scene.frame_end, scene.cycles.samples = 1, request.frames, request.samples
        render.engine = "CYCLES"
        write_mp4(render)
        edit.commit(take_census())
