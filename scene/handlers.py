"""Which function answers which request."""

from ..bridge import requests
from ..bridge.local import Handlers
from .code import run_code
from .devices import describe
from .facts.measure import measure_scene
from .files import open_file, save_copy
from .media import probe_media, sample_video
from .previews.handlers import HANDLERS as PREVIEWS
from .queries.handlers import HANDLERS as QUERIES
from .reference.handlers import HANDLERS as REFERENCE
from .rendering import render_final, render_views
from .views.plan import plan_views

HANDLERS: Handlers = {
    requests.Describe: describe,
    requests.OpenFile: open_file,
    requests.SaveCopy: save_copy,
    requests.RunCode: run_code,
    requests.MeasureScene: measure_scene,
    requests.PlanViews: plan_views,
    requests.RenderViews: render_views,
    requests.RenderFinal: render_final,
    requests.ProbeMedia: probe_media,
    requests.SampleVideo: sample_video,
    **PREVIEWS,
    **QUERIES,
    **REFERENCE,
}
