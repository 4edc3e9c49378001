"""What is kept with Blender's preferences. Stored files hold these by name, so none may be renamed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, IntProperty, PointerProperty, StringProperty

from ..common.errors import InputError, explain
from .model_settings import WORLDWRIGHT_PG_model

if TYPE_CHECKING:
    from ..mcp_server.setup import Setup

PACKAGE = __name__.rpartition(".addon")[0]
FORMAT_VERSION = 1


class WORLDWRIGHT_PG_dataset(bpy.types.PropertyGroup):
    path: StringProperty(name="Dataset", description="A dataset's folder or ZIP, or a folder of tasks")


class WORLDWRIGHT_AP_preferences(bpy.types.AddonPreferences):
    bl_idname = PACKAGE

    format_version: IntProperty(default=FORMAT_VERSION, options={"HIDDEN"})
    datasets: CollectionProperty(type=WORLDWRIGHT_PG_dataset)
    dataset: StringProperty(description="The dataset that the panel and its clients see. Empty for the starter tasks")
    output: StringProperty(
        name="Work Folder",
        description="Where attempts, evaluations and submissions are kept. Leave it empty for your data folder",
        subtype="DIR_PATH",
    )
    checks: StringProperty(
        name="Checks Folder",
        description="A folder of <task_id>.json files that say how to measure a dataset's criteria. Optional",
        subtype="DIR_PATH",
    )
    assets: StringProperty(
        name="Assets Folder",
        description="For asset worlds: any folder of glTF files, or VWE's assets. Leave it empty for the starter kit",
        subtype="DIR_PATH",
    )
    device: EnumProperty(
        name="Device",
        description="What Cycles tries first for views. If it is missing, the next best is used",
        items=[
            ("AUTO", "Automatic", "The best GPU there is, or else the CPU", 0),
            ("CPU", "CPU", "The processor alone", 1),
            ("OPTIX", "OptiX", "NVIDIA RTX", 2),
            ("CUDA", "CUDA", "NVIDIA", 3),
            ("HIP", "HIP", "AMD", 4),
            ("METAL", "Metal", "Apple", 5),
            ("ONEAPI", "oneAPI", "Intel", 6),
        ],
    )
    profile: EnumProperty(
        name="Quality",
        description="How the judge's views are rendered. Asset worlds have sizes of their own",
        items=[
            ("draft", "Draft", "384 pixels and 6 samples: seconds", 0),
            ("fast", "Fast", "1024 pixels and 16 samples: looks like Official, in less time", 1),
            ("official", "Official", "1024 pixels and 64 samples, as the benchmark has it: minutes on a CPU", 2),
        ],
    )
    render_in_background: BoolProperty(
        name="Keep Working While Rendering",
        description="Evaluate in a second Blender, so that you and your clients can go on editing. Takes more memory",
    )
    judge: PointerProperty(type=WORLDWRIGHT_PG_model)
    votes: IntProperty(
        name="Votes",
        description="How often the judge is asked. The majority decides, and each vote costs as much as the first",
        default=1,
        min=1,
        soft_max=5,
        max=25,
    )
    agent: PointerProperty(type=WORLDWRIGHT_PG_model)
    strategy: EnumProperty(
        name="Strategy",
        description="How the agent goes about its work",
        items=[
            ("default", "Reviewed", "It plans, has each stage reviewed by a critic, and ends on the best version", 0),
            ("plain", "Plain", "It has the tools, and nothing else. Quicker and cheaper, for small changes", 1),
        ],
    )
    max_turns: IntProperty(
        name="Turns", description="After so many, the agent waits for you to let it continue", default=60, min=1
    )
    approve_scripts: BoolProperty(
        name="Approve Each Script", description="Show each of the agent's scripts, and run it only when you say so"
    )
    port: IntProperty(
        name="Port",
        description="The server's port on this computer. 0 takes the first free one from 9877",
        min=0,
        max=65_535,
    )
    start_server: BoolProperty(
        name="Start with Blender", description="Start the server whenever Blender opens a window"
    )

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        layout.use_property_split = True
        layout.label(text="The panel is in the 3D Viewport's sidebar (N), under Worldwright.", icon="INFO")
        column = layout.column()
        column.prop(self, "output", placeholder=str(output_folder()))
        column.prop(self, "checks")
        column.prop(self, "assets")
        for entry in self.datasets:
            column.prop(entry, "path")
        layout.separator()
        column = layout.column()
        column.prop(self, "device")
        column.prop(self, "profile")
        column.prop(self, "render_in_background")
        layout.separator()
        column = layout.column()
        column.prop(self, "port", text="Server Port")
        column.prop(self, "start_server")


def preferences() -> Any:
    return bpy.context.preferences.addons[PACKAGE].preferences


def folder(stated: str) -> Path | None:
    """A path as Blender's fields hold it."""
    expanded = os.path.expanduser(bpy.path.abspath(stated))  # noqa: PTH111 - Path's raises on "~work"
    return Path(expanded).absolute() if stated.strip() else None


def output_folder() -> Path:
    from ..common.places import default_output

    return folder(preferences().output) or default_output()


@contextmanager
def blaming_the_work_folder(output: Path) -> Iterator[None]:
    """For an error in it or on the way to it. The artist may never have chosen it, and not know where to."""
    try:
        yield
    except OSError as error:
        if (path := Path(str(error.filename))).is_relative_to(output) or output.is_relative_to(path):
            way_out = "Choose another Work Folder in the preferences."
            raise InputError(f"The work folder cannot be used. {explain(error)} {way_out}") from None
        raise


def known_datasets() -> list[Path]:
    return [path for entry in preferences().datasets if (path := folder(entry.path))]


def current_setup() -> "Setup":
    from ..judge.models.choice import JudgeChoice
    from ..judge.profiles import render_settings
    from ..mcp_server.setup import Setup

    chosen = preferences()
    judge = chosen.judge.choice()
    return Setup(
        output=output_folder(),
        dataset=folder(chosen.dataset),
        checks=folder(chosen.checks),
        assets=folder(chosen.assets),
        render=render_settings(chosen.profile, device=chosen.device),
        judges=judge and JudgeChoice(judge, judge, chosen.votes),
        is_online=bpy.app.online_access,
        has_polyhaven=bpy.app.online_access,
    )


CLASSES = (WORLDWRIGHT_PG_dataset, WORLDWRIGHT_PG_model, WORLDWRIGHT_AP_preferences)
