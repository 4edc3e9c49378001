"""The brief as the .blend stores it. Files hold these by name, so none may be renamed."""

from pathlib import Path, PureWindowsPath
from typing import Any

import bpy
from bpy.props import CollectionProperty, IntProperty, PointerProperty, StringProperty

from ...scene.leftovers import original_of
from ...scene.records import BRIEF, record_of
from .criterion import WORLDWRIGHT_PG_own_criterion

PROPERTY = BRIEF


class WORLDWRIGHT_PG_own_reference(bpy.types.PropertyGroup):
    path: StringProperty(name="Image", description="Where the reference image is", subtype="FILE_PATH")


class WORLDWRIGHT_PG_own_brief(bpy.types.PropertyGroup):
    format_version: IntProperty(options={"HIDDEN"})
    attempt_id: StringProperty(description="The attempt that this is the brief of", options={"HIDDEN"})
    title: StringProperty(name="Title", description="A few words that name the task in lists and reports")
    words: StringProperty(name="Brief", description="What is to be built, as you would tell another artist")
    text: PointerProperty(type=bpy.types.Text, name="Text", description="A text that holds the brief, for a long one")
    references: CollectionProperty(type=WORLDWRIGHT_PG_own_reference)
    active_reference: IntProperty(name="Reference Image", description="Click to see it", min=0, options=set())
    criteria: CollectionProperty(type=WORLDWRIGHT_PG_own_criterion)
    active_criterion: IntProperty(name="Criterion", description="Click to edit it", min=0, options=set())
    last_number: IntProperty(description="No two criteria ever get the same number", options={"HIDDEN"})


def brief_of(scene: bpy.types.Scene) -> Any:
    """None unless the scene is an attempt at a brief of its own."""
    scene = original_of(scene)
    if (record := record_of(scene)) is None or not scene.is_property_set(PROPERTY):
        return None
    brief = getattr(scene, PROPERTY)
    return brief if brief.attempt_id == record.attempt_id else None


def active(items: Any, index: int) -> Any:
    return items[index] if index < len(items) else None


def path_of(reference: Any) -> Path:
    return Path(bpy.path.abspath(reference.path))


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # such as in another user's home
        return False


@bpy.app.handlers.persistent
def _find_moved_references(*_: Any) -> None:
    """Our paths are absolute, as Save As would break relative ones. Images may have moved along with the file."""
    briefs = filter(None, map(brief_of, bpy.data.scenes)) if bpy.data.is_saved else ()
    for reference in (each for brief in briefs for each in brief.references if not _is_there(path_of(each))):
        parts = PureWindowsPath(reference.path).parts  # which reads the paths of any system
        places = (Path(bpy.data.filepath).parent.joinpath(*parts[start:]) for start in range(1, len(parts)))
        reference.path = str(next(filter(_is_there, places), reference.path))


def register() -> None:
    setattr(bpy.types.Scene, PROPERTY, PointerProperty(type=WORLDWRIGHT_PG_own_brief))
    bpy.app.handlers.load_post.append(_find_moved_references)


def unregister() -> None:
    bpy.app.handlers.load_post.remove(_find_moved_references)
    delattr(bpy.types.Scene, PROPERTY)


CLASSES = (WORLDWRIGHT_PG_own_criterion, WORLDWRIGHT_PG_own_reference, WORLDWRIGHT_PG_own_brief)
