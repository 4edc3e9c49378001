"""Which function answers which request."""

from ..bridge import attempts, delivery, motion, requests, scripting, worlds
from ..bridge.local import Handlers
from .assets.importing import HANDLERS as ASSETS
from .code import run_code
from .devices import describe
from .exporting import export_scene
from .facts.measure import measure_scene
from .files import open_file, save_copy
from .final import estimate_render, render_final
from .live.attempts import open_attempt
from .live.project import write_project
from .live.script import run_script
from .live.snapshots import open_snapshot, restore_snapshot, save_snapshot
from .live.watching import note_changes
from .live.window_views import render_working_scene
from .live.workspace import focus, in_working_scene
from .media import probe_media, sample_video
from .motion.baking import bake, list_solvers, set_up_clip, try_fluid_solver
from .motion.checking import check_motion
from .previews.handlers import HANDLERS as PREVIEWS
from .queries.handlers import HANDLERS as QUERIES
from .reference.handlers import HANDLERS as REFERENCE
from .views.plan import plan_views
from .worlds.contacts import find_contacts
from .worlds.outlines import outline
from .worlds.placing import read_world, show_world
from .worlds.thumbnails import draw_model

_READING: Handlers = {
    requests.MeasureScene: measure_scene,
    requests.PlanViews: plan_views,
    motion.ListSolvers: list_solvers,
    worlds.ReadWorld: read_world,
    worlds.Outline: outline,
    worlds.FindContacts: find_contacts,
    **PREVIEWS,
    **QUERIES,
}

HANDLERS: Handlers = {
    requests.Describe: describe,
    requests.OpenFile: open_file,
    requests.SaveCopy: save_copy,
    requests.RunCode: run_code,
    requests.RenderViews: render_working_scene,
    requests.RenderFinal: render_final,
    requests.ProbeMedia: probe_media,
    requests.SampleVideo: sample_video,
    delivery.EstimateRender: estimate_render,
    delivery.ExportScene: export_scene,
    scripting.RunScript: run_script,
    attempts.Focus: focus,
    attempts.OpenAttempt: open_attempt,
    attempts.SaveSnapshot: save_snapshot,
    attempts.RestoreSnapshot: restore_snapshot,
    attempts.NoteChanges: note_changes,
    attempts.OpenSnapshot: open_snapshot,
    attempts.WriteProject: write_project,
    motion.CheckMotion: check_motion,
    motion.Bake: bake,
    motion.TryFluidSolver: try_fluid_solver,
    motion.SetUpClip: set_up_clip,
    worlds.ShowWorld: show_world,
    worlds.DrawModel: draw_model,
    **ASSETS,
    **REFERENCE,
    **{kind: in_working_scene(handler) for kind, handler in _READING.items()},
}
