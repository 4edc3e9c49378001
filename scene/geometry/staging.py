"""What a scene is of. Names play no part, so renaming objects changes nothing."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from .backdrop import FRAMED, find_backdrop, is_flat
from .bodies import Bodies, box_gaps, corners, diagonals, enclose, point_gaps, sizes
from .frustum import Frustum
from .shape import Array

_NEARBY = 0.1
"""A body belongs with a group when the gap between their boxes is at most this share of the group's diagonal."""
_TOUCHING = 0.005
_SWARM = 8
_MOST_ROUNDS = 100
_MOST_SEEDS = 500
_MOST_BODIES_PAIRED = 1_000


@dataclass(frozen=True)
class Staging:
    """Each array says which of `bodies` belong. Setting, subject, main and product each lie within the one before."""

    bodies: Bodies
    backdrop: Array
    setting: Array
    """What the author's camera shows of the foreground, and whatever is attached to that."""
    subject: Array
    """The same, unless the camera singles out one thing in a far larger place: a car on a road, a cup on a table."""
    main: Array
    """The most prominent group within the subject."""
    setting_may_be_meant: bool = False

    @cached_property
    def product(self) -> Array:
        """The main group without its stand, its glass case and the props around it."""
        boxes = self.bodies.boxes
        return _without_props(boxes, _without_stand(boxes, self.main))

    def readings(self) -> dict[str, Array]:
        """Every plausible meaning of "the subject", likeliest first, and none twice."""
        singled_out = not np.array_equal(self.subject, self.setting)
        candidates = {
            "what the camera singles out" if singled_out else "everything before the backdrop": self.subject,
            "the main group alone": self.main,
            "without its stand": _without_stand(self.bodies.boxes, self.main),
            "without its props": self.product,
            "with its setting": self.setting if self.setting_may_be_meant else self.subject,
        }
        readings: dict[str, Array] = {}
        for name, chosen in candidates.items():
            if not any(np.array_equal(chosen, known) for known in readings.values()):
                readings[name] = chosen
        return readings


def stage(bodies: Bodies, frustum: Frustum | None) -> Staging:
    """`bodies` must not be empty."""
    boxes = bodies.boxes
    real = has_surface(bodies)
    if not real.any():
        real = ~real
    backdrop = np.zeros(len(bodies), bool)
    backdrop[real] = find_backdrop(bodies[real], frustum)
    foreground = real & ~backdrop
    in_view = foreground & frustum.meets_boxes(boxes) if frustum else foreground
    if not in_view.any():
        return stage(bodies, None)  # a camera that misses everything tells us nothing
    setting = _without_strays(bodies, gather(boxes, in_view, foreground))
    main = _main_group(bodies, setting, frustum)
    place, thing = enclose(boxes[setting]), enclose(boxes[main])
    if not _is_singled_out(thing, place, frustum) or _has_peers(boxes[setting & ~main], thing, frustum):
        return Staging(bodies, backdrop, setting, setting, main)
    # A camera that stands in a room or a landscape may be showing the place by way of one thing in it.
    is_within = frustum is None or point_gaps(frustum.position, place) == 0
    return Staging(bodies, backdrop, setting, main, main, bool(is_within and diagonals(place) < 50 * diagonals(thing)))


def has_surface(bodies: Bodies) -> Array:
    """False for what is scaled to a point or a line, as parts are that an animation has yet to bring in."""
    spans = np.sort(sizes(bodies.boxes), axis=1)[:, 1]
    return spans > 1e-7 * spans.max()


def gather(boxes: Array, group: Array, among: Array, nearby: float = _NEARBY) -> Array:
    """Grow a group by whatever is near it, until nothing more is."""
    for _ in range(_MOST_ROUNDS):
        box = enclose(boxes[group])
        grown = group | (among & (box_gaps(boxes, box) <= nearby * diagonals(box)))
        if grown.sum() == group.sum():
            break
        group = grown
    return group


def _without_strays(bodies: Bodies, group: Array) -> Array:
    """Birds, sparks and pebbles, which add much to the size of a group and next to nothing to the picture."""
    bulk, areas = _bulk(bodies.boxes), bodies.areas
    large = group & (diagonals(bodies.boxes) >= 0.2 * bulk[group].max())
    if areas[group & ~large].sum() > 0.1 * areas[group].sum():
        return group
    attached = gather(bodies.boxes, large, group, nearby=0.02)
    # One or two small things close by are more likely parts that have come loose, which checks must see.
    return attached if (group & ~attached).sum() >= _SWARM else gather(bodies.boxes, attached, group, nearby=0.5)


def _bulk(boxes: Array) -> Array:
    """The side of a cube that would look about as large. A rail or a pond has little, however far it goes."""
    thin, middle, long = np.sort(sizes(boxes), axis=1).T
    thin = np.maximum(thin, 1e-3 * middle)
    return np.minimum(np.cbrt(thin * middle * np.minimum(long, 3 * middle)), 4 * thin)


def _main_group(bodies: Bodies, among: Array, frustum: Frustum | None) -> Array:
    boxes = bodies.boxes
    members = np.flatnonzero(among)
    copies = np.bincount(bodies.shape_of[members])[bodies.shape_of[members]]
    prominence = _prominence(boxes[members], frustum) if frustum else _bulk(boxes[members])
    seed = members[np.argmax(prominence / copies**0.2)]  # one tree of a forest is not what the picture is of
    # The road, the lake or the table that it touches would bring in everything else.
    sprawls = among & (diagonals(boxes) > (3 if frustum else 5) * diagonals(boxes[seed]))
    sprawls &= ~((boxes[:, 0] < boxes[seed, 0]) & (boxes[:, 1] > boxes[seed, 1])).all(axis=1)  # its own housing
    if frustum:
        sprawls[sprawls] = frustum.share_of_boxes(boxes[sprawls]) < FRAMED / 2
    else:  # with no frame to run out of, only a ribbon or a bare surface does
        thin, middle, long = np.sort(sizes(boxes), axis=1).T
        sprawls &= (long > 5 * middle) | (thin < 0.005 * middle)
    return gather(boxes, np.arange(len(bodies)) == seed, among & ~sprawls)


def _prominence(boxes: Array, frustum: Frustum) -> Array:
    """Large in the picture, near its middle, and not cut off by its edge."""
    screen = frustum.on_screen(corners(boxes))
    off_centre = np.linalg.norm(screen.max(axis=1) + screen.min(axis=1), axis=1) / 2
    prominence = np.sqrt(np.ptp(screen, axis=1).prod(axis=1)) / (0.25 + off_centre) * frustum.meets_boxes(boxes)
    likeliest = np.argsort(-prominence, kind="stable")[:_MOST_SEEDS]
    shares = np.zeros(len(boxes))
    shares[likeliest] = frustum.share_of_boxes(boxes[likeliest])
    return prominence * (0.01 + shares**2)


def _is_singled_out(thing: Array, place: Array, frustum: Frustum | None) -> bool:
    ratio = diagonals(place) / max(diagonals(thing), 1e-30)
    if frustum is None:
        return bool(ratio > 50 and np.sort(sizes(place))[1] < diagonals(place) / 20)  # only by a road or a track
    fill = np.ptp(frustum.on_screen(corners(thing)), axis=0).max() / 2
    thing_share, place_share = frustum.share_of_boxes(np.array([thing, place]))
    return bool(ratio > 6 and fill > 0.3 and thing_share >= FRAMED > place_share)


def _has_peers(others: Array, thing: Array, frustum: Frustum | None) -> bool:
    """Whether the camera frames several more of its shape and size, as in a row of samples."""
    if frustum is None:
        return False
    alike = others[(np.abs(sizes(others) - sizes(thing)) <= 0.25 * sizes(thing)).all(axis=1)][:_MOST_SEEDS]
    return bool((frustum.share_of_boxes(alike) >= FRAMED).sum() >= 2)


def _without_stand(boxes: Array, group: Array) -> Array:
    """What stands on a plinth, a turntable or a table, well within its edges. Failing that, the whole group."""
    box = enclose(boxes[group])
    height, tops = sizes(box)[2], boxes[:, 1, 2]
    supports = np.flatnonzero(group & (sizes(boxes)[:, :2].min(axis=1) >= 0.5 * sizes(box)[:2].min()))
    for support in supports[np.argsort(-tops[supports], kind="stable")][:20]:
        above = group & (tops > tops[support] + 0.002 * height)
        if not above.any():
            continue
        shown = _out_of_its_case(boxes, above)
        rest = enclose(boxes[shown])
        if abs(rest[0, 2] - tops[support]) > 0.02 * height or sizes(rest)[2] < 0.1 * height:
            continue
        foot = enclose(boxes[shown & (boxes[:, 0, 2] <= rest[0, 2] + 0.02 * height)])
        if shown is not above or _is_a_stand(enclose(boxes[group & ~above]), boxes[support], rest, foot):
            return shown
    return group


def _is_a_stand(below: Array, support: Array, rest: Array, foot: Array) -> bool:
    """A cap also stands on its bottle, a cabin on its car and a chip on its board, but in other proportions."""
    margin, foot_margin = ((sizes(support)[:2] / np.maximum(sizes(box)[:2], 1e-30)).min() for box in (rest, foot))
    if is_flat(rest) and sizes(below)[2] < 0.12 * sizes(below)[:2].min():
        return False
    if sizes(rest)[2] >= sizes(below)[2]:
        # A spout or a handle may overhang a stand, but a lamp's arm reaches far beyond its own base.
        return bool(margin >= 1.1 or (margin >= 0.75 and 1.1 <= foot_margin <= 2))
    return bool(margin >= 1.3 and sizes(below)[2] <= sizes(support)[:2].max())


def _out_of_its_case(boxes: Array, group: Array) -> Array:
    """What the largest bodies of the group cover with room to spare. Failing that, `group` itself."""
    contents = group & (diagonals(boxes) < 0.7 * diagonals(boxes[group]).max())
    if not contents.any():
        return group
    (low, high), (floor, lid) = enclose(boxes[contents]), enclose(boxes[group & ~contents])
    room = 0.08 * (lid - floor)
    return contents if (high < lid - room).all() and (low > floor + room)[:2].all() else group


def _without_props(boxes: Array, group: Array) -> Array:
    """Low things that stand on the ground beside the tallest, not touching it. A part that floats is no prop."""
    members = np.flatnonzero(group)
    if len(members) > _MOST_BODIES_PAIRED:
        return group
    own, whole = boxes[members], enclose(boxes[members])
    clusters = _clusters(own, _TOUCHING * float(diagonals(whole)))
    extents = np.array([enclose(own[cluster]) for cluster in clusters])
    grounded = extents[:, 0, 2] <= whole[0, 2] + 0.01 * sizes(whole)[2]
    hero = extents[np.argmax(sizes(extents)[:, 2] * grounded)]
    beside = (np.abs(extents.mean(axis=1) - hero.mean(axis=0)) > sizes(hero) / 2)[:, :2].any(axis=1)
    if (sizes(extents)[grounded & beside, 2] > 0.5 * sizes(hero)[2]).any():
        return group  # one of several, not a hero among props
    kept = group.copy()
    for cluster in compress(clusters, grounded & beside):
        kept[members[cluster]] = False
    return kept if diagonals(enclose(boxes[kept])) < 0.98 * diagonals(whole) else group


def _clusters(boxes: Array, tolerance: float) -> list[Array]:
    """Sets of boxes that touch, directly or through others."""
    labels = np.arange(len(boxes))
    for box in boxes:
        joined = labels[box_gaps(boxes, box) <= tolerance]
        labels[np.isin(labels, joined)] = joined.min()
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]
