"""Which kinds of view each kind of scene needs."""

from enum import StrEnum

from .inside import Spot


class Role(StrEnum):
    """A view's name, in the order that a judge is shown them."""

    AUTHOR = "submitted_camera"
    FRONT = "front_context"
    LEFT = "left_oblique"
    RIGHT = "right_oblique"
    HIGH = "high_isometric"
    TOP = "top_overview"
    CUTAWAY = "ceiling_cutaway"
    REAR = "rear_context"
    INSIDE = "inside"
    DETAIL = "detail"

    @property
    def is_numbered(self) -> bool:
        return self in (Role.INSIDE, Role.DETAIL)


Layout = tuple[Role, ...]
"""Eight roles in order of need. The author's camera, where it is used, pushes out the last."""

_AROUND = (Role.FRONT, Role.LEFT, Role.RIGHT, Role.HIGH)
_DETAILS = (Role.DETAIL, Role.DETAIL)
_INSIDES = (Role.INSIDE, Role.INSIDE)

OUTDOORS: Layout = (*_AROUND, *_DETAILS, Role.DETAIL, Role.REAR)
OPEN_ROOMS: Layout = (Role.FRONT, Role.HIGH, Role.TOP, *_INSIDES, *_DETAILS, Role.DETAIL)
HOUSE: Layout = (*_AROUND, Role.INSIDE, *_DETAILS, Role.INSIDE)
THING_IN_A_ROOM: Layout = (Role.FRONT, Role.LEFT, Role.RIGHT, *_INSIDES, *_DETAILS, Role.HIGH)
IN_AND_OUT: Layout = (*_INSIDES, Role.INSIDE, Role.HIGH, Role.CUTAWAY, *_DETAILS, Role.FRONT)
INDOORS: Layout = (*_INSIDES, *_INSIDES, Role.CUTAWAY, *_DETAILS, Role.HIGH)


def choose_layout(spots: list[Spot], *, has_author: bool, author_is_indoors: bool, singled_out: bool) -> Layout:
    if author_is_indoors:
        return THING_IN_A_ROOM if singled_out else INDOORS
    if any(spot.roofed for spot in spots):
        return HOUSE if has_author else IN_AND_OUT
    return OPEN_ROOMS if spots and not singled_out else OUTDOORS
