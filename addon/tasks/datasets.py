"""Choosing, adding, downloading and removing datasets."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ...common.errors import WorldwrightError, explain
from ...common.progress import Progress
from .. import session
from ..layout import paragraph
from ..preferences import folder, known_datasets, preferences
from . import catalogue

if TYPE_CHECKING:
    from ...benchmark_data.task import Task
    from ...mcp_server.call import Call

ADDING, DOWNLOADING = "add_dataset", "download"
HUBS = [("huggingface", "Hugging Face", "huggingface.co"), ("modelscope", "ModelScope", "modelscope.cn")]
_UNSEEN = {"HIDDEN", "SKIP_SAVE"}


def name_of(dataset: Path | None) -> str:
    return dataset.name or str(dataset) if dataset else "Starter Tasks"


def _choose(dataset: Path | None, tasks: list["Task"] | None = None) -> None:
    if dataset and dataset not in known_datasets():
        preferences().datasets.add().path = str(dataset)
    preferences().dataset = str(dataset or "")
    bpy.context.preferences.is_dirty = True
    session.notices.pop(ADDING, None)
    catalogue.reload(tasks)


def _download(call: "Call", benchmark: str, hub: str, dataset: Path) -> list[str]:
    """Returns warnings."""
    from ...benchmark_data.download import download_dataset

    def on_progress(progress: Progress) -> None:
        if call.cancelled:
            raise WorldwrightError("The download was stopped.")
        call.report(progress)

    try:
        report = download_dataset(dataset, benchmark=benchmark, hub=hub, on_progress=on_progress)
    except (WorldwrightError, OSError) as error:
        cause = ". ".join(each for each in explain(error).rstrip(".").split(". ") if " --" not in each)  # no options
        way_out = "" if call.cancelled else ", or try the other hub or another folder"
        raise WorldwrightError(f"{cause}. Download to the same folder to resume{way_out}.") from None
    return report["warnings"]


class _Browsing:
    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


class WORLDWRIGHT_OT_choose_dataset(bpy.types.Operator):
    """List this dataset's tasks, here and for your MCP clients"""

    bl_idname, bl_label, bl_options = "worldwright.choose_dataset", "Choose Dataset", {"INTERNAL"}
    path: StringProperty(name="Dataset", description="Empty for the starter tasks", options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return f"List the tasks {f'of {properties.path}' if properties.path else 'that come with Worldwright'}"

    def execute(self, context: bpy.types.Context) -> set[str]:
        _choose(folder(self.path))
        return {"FINISHED"}


class WORLDWRIGHT_OT_add_dataset(_Browsing, bpy.types.Operator):
    """Add a dataset that is on this computer: its folder or its ZIP, a task's folder, or a folder of those"""

    bl_idname, bl_label = "worldwright.add_dataset", "Add Dataset"
    filepath: StringProperty(name="Folder or ZIP", subtype="FILE_PATH", options=_UNSEEN)
    filter_glob: StringProperty(default="*.zip;*dataset.jsonl;*task.json", options=_UNSEEN)
    filter_folder: BoolProperty(default=True, options=_UNSEEN)

    def draw(self, context: bpy.types.Context) -> None:
        paragraph(
            self.layout, "Go into the dataset's folder, or choose its ZIP. A folder of your own tasks will do too."
        )

    def execute(self, context: bpy.types.Context) -> set[str]:
        if (dataset := folder(self.filepath)) is None:
            self.report({"ERROR"}, "Name the dataset's folder or ZIP")
            return {"CANCELLED"}
        if dataset.suffix.lower() in (".json", ".jsonl"):
            dataset = dataset.parent
        session.run(
            ADDING, "Looking for tasks", partial(catalogue.read_tasks, dataset=dataset), partial(_choose, dataset)
        )
        return {"FINISHED"}


class WORLDWRIGHT_OT_download_dataset(_Browsing, bpy.types.Operator):
    """Download the BlenderWorld benchmark's tasks into a folder that you choose. A stopped download resumes"""

    bl_idname, bl_label = "worldwright.download_dataset", "Download Here"
    hub: EnumProperty(name="From", description="The site to download from", items=HUBS)
    benchmark: EnumProperty(
        name="Benchmark",
        description="Which one to download",
        items=[
            ("blenderworld", "BlenderWorld", "Scenes to model"),
            ("vwe", "VWE-Bench", "Asset worlds: its test cases"),
            ("code4d", "Code4D", "Scenes that move"),
        ],
    )
    directory: StringProperty(description="The folder to download into", subtype="DIR_PATH", options=_UNSEEN)
    filter_folder: BoolProperty(default=True, options=_UNSEEN)

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if not bpy.app.online_access:
            cls.poll_message_set("Turn on Allow Online Access, in Preferences > System > Network")
            return False
        cls.poll_message_set("A download is under way")
        return session.activity(DOWNLOADING) is None

    def draw(self, context: bpy.types.Context) -> None:
        paragraph(self.layout, "The dataset gets a folder of its own within the one that you choose.")
        self.layout.prop(self, "benchmark")
        self.layout.prop(self, "hub")

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...benchmark_data.download import folder_name_of

        if (parent := folder(self.directory)) is None:
            self.report({"ERROR"}, "Name a folder to download into")
            return {"CANCELLED"}
        hub, benchmark, name = self.hub, self.benchmark, folder_name_of(self.benchmark, None)
        dataset = parent if parent.name == name else parent / name

        def finish(warnings: list[str]) -> None:
            _choose(dataset)
            session.notices[DOWNLOADING] = session.Notice(" ".join([f"Downloaded to {dataset}.", *warnings]))

        session.run(DOWNLOADING, "Downloading", lambda call: _download(call, benchmark, hub, dataset), finish)
        return {"FINISHED"}


class WORLDWRIGHT_OT_reload_dataset(bpy.types.Operator):
    """Read this dataset's tasks from the disk again"""

    bl_idname, bl_label = "worldwright.reload_dataset", "Reload Dataset"

    def execute(self, context: bpy.types.Context) -> set[str]:
        catalogue.reload()
        return {"FINISHED"}


class WORLDWRIGHT_OT_remove_dataset(bpy.types.Operator):
    """Take this dataset off the list. Its files stay on the disk"""

    bl_idname, bl_label = "worldwright.remove_dataset", "Remove Dataset from List"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("The starter tasks are always listed")
        return catalogue.chosen_dataset() is not None

    def execute(self, context: bpy.types.Context) -> set[str]:
        entries = preferences().datasets
        for index in reversed(range(len(entries))):
            if folder(entries[index].path) == catalogue.chosen_dataset():
                entries.remove(index)
        _choose(None)
        return {"FINISHED"}


CLASSES = (
    WORLDWRIGHT_OT_choose_dataset,
    WORLDWRIGHT_OT_add_dataset,
    WORLDWRIGHT_OT_download_dataset,
    WORLDWRIGHT_OT_reload_dataset,
    WORLDWRIGHT_OT_remove_dataset,
)
