"""Choosing the eight views."""

from collections.abc import Iterable
from dataclasses import replace

import bpy
import numpy as np

from ...bridge.local import Steps
from ...bridge.requests import PlanViews
from ...bridge.views import ViewPlan
from ...common.progress import Progress
from ..facts.settings import describe_units
from ..geometry.bodies import Bodies
from ..geometry.capture import capture_rendered
from ..geometry.frustum import Frustum
from ..geometry.staging import has_surface, stage
from ..stand_in import author_camera, stand_in
from . import layouts
from .author import front_seen_from, pose_of, shows_the_subject
from .closeups import CloseUps
from .inside import Tour, cutaway_shots, find_spots, furnishings_of, spot_at
from .landmark import around_landmark
from .layouts import Role
from .location import Location, Shot
from .pose import Pose
from .probe import Prober
from .selection import Selection, Take
from .wide import ANGLES, wide_shots

VIEW_COUNT = 8
_FEWEST_DETAILS = 2


def plan_views(request: PlanViews) -> Steps[ViewPlan]:
    scene = bpy.context.scene
    yield Progress("Reading the geometry")
    pieces = capture_rendered().surfaces().in_pieces()
    if not len(pieces):
        return ViewPlan([], ["Nothing in the scene renders, so there is nothing to look at."])
    location, author = _survey(scene, _with_shapes_in_order(pieces))
    candidates = _Candidates(location, author)
    with stand_in(scene) as copy:
        selection = Selection(location, Prober(copy))
        yield from _fill(selection, candidates)
    takes = sorted(selection.takes, key=lambda take: list(Role).index(take.role))
    notes = _notes_on(takes)
    if author_camera(scene) and not selection.count(Role.AUTHOR):
        reason = "its picture is blank" if author else "it is blocked or does not show the subject"
        notes.insert(0, f"The author's camera was left out, as {reason}.")
    if bpy.data.actions and has_surface(pieces).mean() < 0.5:
        notes.append(
            f"Most parts are scaled to nothing at frame {scene.frame_current}. Save at a frame that shows them."
        )
    return ViewPlan([take.view for take in takes], notes)


def _with_shapes_in_order(pieces: Bodies) -> Bodies:
    """Shapes are met in an order that depends on names, and that would decide ties and samples."""
    used, first_use, shape_of = np.unique(pieces.shape_of, return_index=True, return_inverse=True)
    order = np.argsort(first_use)
    ordered = replace(
        pieces, shapes=[pieces.shapes[index] for index in used[order]], shape_of=np.argsort(order)[shape_of]
    )
    ordered.boxes = pieces.boxes
    return ordered


def _survey(scene: bpy.types.Scene, pieces: Bodies) -> tuple[Location, Pose | None]:
    """The location, and the author's camera if it shows the subject."""
    camera = author_camera(scene)
    frustum = Frustum.of(camera, scene)
    location = Location(stage(pieces, frustum), 0.0, describe_units(scene).metres_per_unit)
    if camera is None:
        return location, None
    author = pose_of(camera)
    if frustum and not shows_the_subject(location, author, frustum):
        return location.restaged(stage(pieces, None)), None
    if frustum and (staging := around_landmark(location.staging, frustum)) is not location.staging:
        location = location.restaged(staging)
    location.front = front_seen_from(author)
    return location, author


class _Candidates:
    """The layout that suits a location, and the shots that could fill each role in it."""

    def __init__(self, location: Location, author: Pose | None) -> None:
        self._location, self._author = location, author
        author_spot = spot_at(location, author.position) if author else None
        # An author who stands outside means the outside, so it takes a well furnished room to draw us in.
        self._spots = find_spots(location, furnishings=4 if author and not author_spot else 1)
        self._spots += [author_spot] if author_spot else []
        is_dwarfed = author_spot is not None and location.subject.size < 0.5 * author_spot.headroom
        self.layout = layouts.choose_layout(
            self._spots,
            has_author=author is not None,
            author_is_indoors=author_spot is not None,
            singled_out=location.subject is not location.setting or is_dwarfed,
        )
        self._tour = Tour(location, self._spots) if self._spots else None
        if self._tour and author:
            self._tour.visit(author)
        is_about_a_room = self.layout in (layouts.OPEN_ROOMS, layouts.IN_AND_OUT, layouts.INDOORS)
        self.close_ups = CloseUps(location, self._spots if is_about_a_room else [], self.layout is layouts.HOUSE)

    def shots(self, role: Role) -> Iterable[Shot]:
        match role:
            case Role.AUTHOR:
                return [Shot("author", self._author)] if self._author else []
            case Role.INSIDE:
                return self._tour.shots() if self._tour else []
            case Role.CUTAWAY:
                return cutaway_shots(self._location, self._spots)
            case Role.DETAIL:
                return self.close_ups.shots()
        contents = furnishings_of(self._location, self._spots[0]) if self.layout is layouts.OPEN_ROOMS else None
        return wide_shots(self._location, role, contents)


def _fill(selection: Selection, candidates: _Candidates) -> Steps[None]:
    """The layout first, then stand-ins for the roles that found nothing to show, then anything at all."""

    def is_wanted(role: Role) -> bool:
        owed = 0 if role is Role.DETAIL else max(0, _FEWEST_DETAILS - selection.count(Role.DETAIL))
        return len(selection.takes) + owed < VIEW_COUNT and (role.is_numbered or not selection.count(role))

    untried = [role for role in ANGLES if role not in candidates.layout]
    for role in (Role.AUTHOR, *candidates.layout, *[Role.DETAIL, Role.INSIDE] * 2, *untried):
        if is_wanted(role):
            yield Progress("Choosing the views", len(selection.takes), VIEW_COUNT)
            selection.offer(role, candidates.shots(role))
    for role in (*candidates.layout, *untried):
        if role is not Role.DETAIL and is_wanted(role):
            selection.insist(role, candidates.shots(role))
    while is_wanted(Role.DETAIL):
        selection.insist(Role.DETAIL, candidates.close_ups.last_resorts())


def _notes_on(takes: list[Take]) -> list[str]:
    if all(take.thumbnail.is_dim for take in takes):
        return ["Every view is dim, as the scene is: a judge adds no light. Add one."]
    blank = (take.view.name for take in takes if take.thumbnail.is_blank)
    return [f"{name} is nearly blank, and no better view was found." for name in blank]
