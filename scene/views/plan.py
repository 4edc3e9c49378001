"""Choosing the eight views: which kinds a scene needs, and the best candidate for each."""

from collections.abc import Iterable
from itertools import chain, islice

import bpy
import numpy as np

from ...bridge.local import Steps
from ...bridge.requests import PlanViews
from ...bridge.views import View, ViewPlan
from ...common.progress import Progress
from ..facts.settings import describe_units
from ..facts.values import number, vec3
from ..geometry.bodies import corners
from ..geometry.capture import capture_rendered
from ..geometry.frustum import Frustum
from ..geometry.staging import stage
from ..stand_in import author_camera, stand_in
from .closeups import CloseUps
from .inside import Tour, cutaway_shots, find_spots, spot_at
from .location import Location, Shot
from .pose import Pose, azimuth_of
from .probe import Prober, Thumbnail
from .wide import ANGLES, wide_shots

VIEW_COUNT = 8
_TRIES = 4
_AUTHOR = "submitted_camera"

# Slots in order of need. The author's camera comes first where it shows the subject, and pushes out the last.
_OUTDOORS = "front_context left_oblique right_oblique high_isometric detail detail detail rear_context"
_OPEN_ROOMS = "front_context high_isometric top_overview inside inside detail detail inside"
_HOUSE = "front_context left_oblique right_oblique high_isometric inside detail detail inside"
_IN_AND_OUT = "inside inside inside high_isometric ceiling_cutaway detail detail front_context"
_INDOORS = "inside inside inside inside ceiling_cutaway detail detail high_isometric"
_ORDER = [_AUTHOR, *ANGLES, "ceiling_cutaway", "inside", "detail"]


def plan_views(request: PlanViews) -> Steps[ViewPlan]:
    scene = bpy.context.scene
    yield Progress("Reading the geometry")
    pieces = capture_rendered().surfaces().in_pieces()
    if not len(pieces):
        return ViewPlan([], ["Nothing in the scene renders, so there is nothing to look at."])
    camera = author_camera(scene)
    frustum = Frustum.of(camera, scene)
    location = Location(stage(pieces, frustum), 0.0, describe_units(scene).metres_per_unit)
    author = _author_pose(camera) if camera else None
    notes = []
    if author and frustum and not _shows_the_subject(location, author, frustum):
        notes.append("The author's camera was left out, as it is blocked or does not show the subject.")
        author, location = None, Location(stage(pieces, None), 0.0, location.metres_per_unit)
    elif author and abs(author.axes[2, 2]) < 0.99:
        # Things are built square to the axes, and facing -Y unless the camera clearly says otherwise.
        azimuth = azimuth_of(author.axes[2])
        location.front = 90 * round(azimuth / 90) if abs(azimuth) > 60 else 0

    with stand_in(scene) as copy:
        planner = _Planner(location, author, Prober(copy))
        for slot in planner.slots():
            if len(planner.views) < VIEW_COUNT:
                yield Progress("Choosing the views", len(planner.views), VIEW_COUNT)
                planner.fill(slot)
    views = sorted(planner.views, key=lambda view: _ORDER.index(view.name.rstrip("0123456789").rstrip("_")))
    if all(thumbnail.is_dim for thumbnail in planner.thumbnails):
        notes.append("Every view is dim, as the scene is: a judge adds no light. `views --work-light` does.")
    return ViewPlan(views, notes + planner.notes)


class _Planner:
    def __init__(self, location: Location, author: Pose | None, prober: Prober) -> None:
        self.views: list[View] = []
        self.notes: list[str] = []
        self._location, self._author, self._prober = location, author, prober
        self.thumbnails: list[Thumbnail] = []
        author_spot = spot_at(location, author.position) if author else None
        # An author who stands outside means the outside, so it takes a well furnished room to draw us in.
        self._spots = find_spots(location, furnishings=4 if author and not author_spot else 1)
        if author_spot:
            self._spots.append(author_spot)
            self._layout = _INDOORS
        elif any(spot.roofed for spot in self._spots):
            self._layout = _HOUSE if author else _IN_AND_OUT
        else:
            self._layout = _OPEN_ROOMS if self._spots else _OUTDOORS
        self._tour = Tour(location, self._spots) if self._spots else None
        if self._tour and author:
            self._tour.visit(author)
        self._close_ups = CloseUps(location, self._spots if self._layout != _HOUSE else [])

    def slots(self) -> Iterable[str]:
        """More than are needed, since a slot may find nothing worth showing."""
        spares = ["inside", "detail"] * 2 if self._spots else ["detail"]
        return chain([_AUTHOR], self._layout.split(), spares, ANGLES, (f"{name}!" for name in ANGLES), ["detail!"] * 8)

    def fill(self, slot: str) -> None:
        """A slot marked `!` is a last resort, and is filled even with a blank or repeated picture."""
        name, insist = slot.rstrip("!"), slot.endswith("!")
        if name in ("inside", "detail"):
            name = f"{name}_{1 + sum(view.kind == name for view in self.views)}"
        elif any(view.name == name for view in self.views):
            return
        usable = []
        for shot in islice(self._shots(slot.rstrip("!")), _TRIES):
            view = self._view(name, shot)
            thumbnail = self._prober.probe(view)
            if insist or not (thumbnail.is_blank or any(map(thumbnail.resembles, self.thumbnails))):
                usable.append((view, shot, thumbnail))
                if shot.kind == "wide" or not thumbnail.is_dim:  # in poor light, look for a better lit place
                    break
        if usable:
            self._keep(*max(usable, key=lambda tried: tried[2].contrast))
        elif name == _AUTHOR and self._author:
            self.notes.append("The author's camera was left out, as its picture is blank.")

    def _shots(self, slot: str) -> Iterable[Shot]:
        if slot == _AUTHOR:
            return [Shot("author", self._author)] if self._author else []
        if slot == "inside":
            return self._tour.shots() if self._tour else []
        if slot == "ceiling_cutaway":
            return cutaway_shots(self._location, self._spots)
        return self._close_ups.shots() if slot == "detail" else wide_shots(self._location, slot)

    def _keep(self, view: View, shot: Shot, thumbnail: Thumbnail) -> None:
        self.views.append(view)
        self.thumbnails.append(thumbnail)
        if shot.on_kept:
            shot.on_kept()
        if thumbnail.is_blank:
            self.notes.append(f"{view.name} is nearly blank, and no better view was found.")

    def _view(self, name: str, shot: Shot) -> View:
        pose = shot.pose
        farthest = np.linalg.norm(corners(self._location.bodies.box) - pose.position, axis=1).max()
        clip = number(max(pose.near, 1e-4 * self._location.subject.size, 1e-6)), number(2 * farthest)
        return View(name, shot.kind, vec3(pose.position), vec3(pose.euler), pose.lens, clip, shot.shows)


def _author_pose(camera: bpy.types.Object) -> Pose:
    matrix, optics = np.array(camera.matrix_world.normalized()), camera.data
    return Pose(matrix[:3, 3], matrix[:3, :3].T * [[1], [1], [-1]], optics.lens, optics.clip_start)


def _shows_the_subject(location: Location, pose: Pose, frustum: Frustum) -> bool:
    """Some of the subject is in frame and not behind the backdrop, and the lens is not buried in it."""
    sight, subject = location.sight, location.subject
    points = location.bodies[subject.chosen].surface_points(2_000)
    points = points[frustum.holds(points)]
    if not len(points) or sight.share_visible(pose, points[:200], subject.chosen) < 0.05:
        return False
    hits = sight.glimpse(pose)
    inside_out = np.einsum("ij,ij->i", hits.normals, hits.points - pose.position) > 0
    buried = (hits.found & inside_out & subject.chosen[hits.bodies]).mean() > 0.6
    return not buried or spot_at(location, pose.position) is not None
