"""A case's folder as a task, and the world that the task starts from."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from ...common.errors import InputError
from ...common.reading import parse_json, read_stream
from ..names import check_task_id, fold
from ..task import Criterion, Resource, ResourceRole, Task
from ..tree import Node
from .cameras import VIEWS, stated_cameras
from .maps import HEADER, Map, checked_map, entries_of, fixed_entries, in_brief, is_number, is_vector, without_header
from .world import Palette, World

NAME = "vwe"
QUERY, INIT_MAP, PALETTE = "query.json", "init_map.json", "component_info.json"
CAMERAS, SCATTERS = "camera_params.json", "scatter_cache.json"
SCOPE = "scope"
WITHHELD, _FAULT = "answer_key_withheld", "unreadable"
_ANSWER_KEY = (
    "verification_criteria",
    "gt_map",
    "intended_calls",
    "query",
    "t4_distractor_type",
    "query_tag",
    "query_type",
)
T = TypeVar("T")
Route = Literal["verified", "unverified", "generate"]

_JUDGED = {
    "H1": "Every height is believable: nothing floats or is sunk.",
    "H2": "It makes ecological sense: terrain, species and zoning fit.",
    "H3": "The request was understood and delivered.",
    "H4": "No two things collide by 10 m³ or more, by upstream's boxes.",
    "H5": "What was retrieved was used sensibly.",
}
_RULES = {
    "proximity": "A new {expected_element_name} is within {acceptance_radius} m of {expected_pos}.",
    "exact_match": "The {expected_name} at {expected_pos} is gone.",
    "position_delta": "The {element_name} at {original_pos} has moved to {expected_pos}.",
    "rotation_z": "The {element_name} at {original_pos} is turned to {expected_rotate}.",
}


def is_case(folder: Node) -> bool:
    return (folder / QUERY).is_file()


def load_case(folder: Node) -> Task:
    """A query that is broken spoils no other case: its fault is raised when its own world is wanted."""
    try:
        task_id = check_task_id(folder.name)
    except ValueError as error:
        raise InputError(f"{folder}: {error}.") from None
    try:
        return _read_case(folder, task_id)
    except InputError as error:
        brief = f"(Unreadable: {str(error).replace(str(folder / QUERY), QUERY)})"
        return make_task(task_id, {_FAULT: str(error), "description": brief}, (), str(folder / QUERY))


def _read_case(folder: Node, task_id: str) -> Task:
    if not isinstance(query := (folder / QUERY).read_json() if is_case(folder) else {}, dict):
        raise InputError(f"{folder / QUERY}: should hold a JSON object.")
    if not query.get("verification_criteria") and (older := folder / "operations.json").is_file():
        listed = operations if isinstance(operations := older.read_json(), list) else []
        rules = [rule for each in listed if isinstance(each, dict) and (rule := each.get("verification_criteria"))]
        query = query | {"verification_criteria": rules}
    files = {name: folder / name for name in (INIT_MAP, PALETTE, CAMERAS, SCATTERS)}
    files |= {name: folder.parent / name for name in (CAMERAS, SCATTERS) if not files[name].is_file()}
    resources = [_resource("attachment", name, file) for name, file in files.items() if file.is_file()]
    pictures = next(filter(None, (pictures_in(folder / each) for each in ("image", "init_image", ""))), [])
    if len(pictures) == len(VIEWS):
        resources += [
            _resource("reference_image", f"start/{n + 1}_{VIEWS[n]}.jpg", each) for n, each in enumerate(pictures)
        ]
    return make_task(task_id, query, resources, str(folder / QUERY))


def make_task(task_id: str, query: Mapping[str, Any], resources: Sequence[Resource], source: str) -> Task:
    route = route_of(query)
    keys = ("user_query", "description", "scene_description") if route == "generate" else ("description", "user_query")
    if not (brief := next((text for key in keys if isinstance(text := query.get(key), str) and text.strip()), "")):
        brief = "(The case states no request.)"
    if route == "verified":
        if not isinstance(rules := query.get("verification_criteria") or [], list):
            raise InputError(f"{source}: verification_criteria should be a list.")
        texts = {f"R{number}": _wording(rule) for number, rule in enumerate(rules, 1)}
        texts[SCOPE] = "Nothing else was added, deleted or moved. Otherwise the reward is 0."
    else:
        texts = {key: text for key, text in _JUDGED.items() if key != "H5" or route == "generate"}
    criteria = tuple(Criterion(key, text, 1, {}) for key, text in texts.items())
    record = {key: query[key] for key in ("theme", "title", "language", "synthetic") if key in query}
    record |= {"category": family_of(query), "sub_type": sub_type_of(query)}
    modality = "text" if route == "generate" else "image"
    return Task(task_id, NAME, modality, brief, criteria, tuple(resources), record, query, source)


def without_answer_key(query: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in query.items() if key not in _ANSWER_KEY} | {WITHHELD: True}


def route_of(query: Mapping[str, Any]) -> Route:
    if query.get("task_setting") == "generate":
        return "generate"
    return "verified" if query.get("verifier_type") == "verified" else "unverified"


def family_of(query: Mapping[str, Any]) -> str:
    return "construction" if route_of(query) == "generate" else "refinement"


def sub_type_of(query: Mapping[str, Any]) -> str:
    return str(query.get("query_type") or query.get("query_tag") or "unlabelled")


def pictures_in(folder: Node) -> list[Node]:
    return [each for each in folder.children() if each.is_file() and fold(each.name).endswith((".jpg", ".png"))]


def stored(task: Task, name: str) -> Any:
    """What one of the case's JSON files holds, or None."""
    for resource in task.resources:
        if resource.path == name:
            with resource.open() as file:
                return parse_json(read_stream(file, _place(task, name)), _place(task, name))
    return None


def initial_map(task: Task) -> Map:
    """With its header."""
    if _FAULT in task.rubric:
        raise InputError(task.rubric[_FAULT])
    if route_of(task.rubric) == "generate":
        return {}
    if (found := stored(task, INIT_MAP)) is None:
        raise InputError(f"{_place(task, INIT_MAP)}: is missing, and a refinement starts from it. Restore it.")
    for entry in fixed_entries(start := checked_map(found, _place(task, INIT_MAP))):
        if not (isinstance(entry.get("name"), str) and is_vector(entry["pos"])):  # or a builder would be blamed
            raise InputError(f"{_place(task, INIT_MAP)}: {in_brief(entry)} needs a name, and three numbers as pos.")
    return start


def starting_world(task: Task, *, is_exact: bool = False) -> World:
    if route_of(task.rubric) == "generate":
        return World({}, is_construction=True, is_exact=is_exact)
    start, notes = without_header(initial_map(task)), list[str]()

    def optional(name: str, read: Callable[[Any, str], T]) -> T | None:
        """No score rests on these, so a fault in one is only a note."""
        try:
            return None if (found := stored(task, name)) is None else read(found, _place(task, name))
        except InputError as error:
            notes.append(f"{error} It was left out.")
            return None

    palette = optional(PALETTE, lambda found, source: _palette(found, source, notes)) or {}
    scatters, cameras = optional(SCATTERS, checked_scatters) or {}, optional(CAMERAS, _checked_cameras)
    shipped = [entry for entry in entries_of(start) if "num" in entry]
    return World(start, palette, False, is_exact, scatters, shipped, cameras, notes)


def _checked_cameras(found: Any, source: str) -> dict[str, Any]:
    try:
        stated_cameras(found)
    except (ValueError, AttributeError):
        raise InputError(f'{source}: cam_pos and cam_target each need five lines of "x,y,z".') from None
    return dict(found)


def checked_scatters(found: Any, source: str) -> dict[str, Any]:
    found = found or {}
    if not (
        isinstance(found, dict)
        and all(isinstance(each, list) and all(isinstance(i, dict) for i in each) for each in found.values())
    ):
        raise InputError(f"{source}: should hold a list of instances under each key. Correct it, or remove the file.")
    return found


def _palette(found: Any, source: str, notes: list[str]) -> Palette:
    if not isinstance(found, dict):
        raise InputError(f"{source}: should hold a JSON object of templates, by name.")
    palette = {}
    for name, template in ((name, each) for name, each in found.items() if name != HEADER):
        rot = (template.get("rot") or [0, 0, 0, 1]) if isinstance(template, dict) else None
        if isinstance(rot, list) and len(rot) == 4 and all(map(is_number, rot)) and is_vector(template.get("box")):
            palette[name] = {"name": name, **template, "rot": rot, "typeId": str(template.get("typeId") or name)}
        else:
            notes.append(f"{source}: {name} needs three numbers as box, and four as rot. It was left out.")
    return palette


def _wording(rule: Any) -> str:
    try:
        return _RULES[rule["type"]].format(**rule)
    except (KeyError, TypeError):
        return json.dumps(rule, ensure_ascii=False)[:300]


def _resource(role: ResourceRole, path: str, file: Node) -> Resource:
    return Resource(role, path, None, None, file.open)


def _place(task: Task, name: str) -> str:
    return task.source.removesuffix(QUERY) + name
