"""Which function answers which of this package's requests."""

from ...bridge import queries
from ...bridge.local import Handlers
from .details import describe_object
from .listing import list_objects
from .measuring import measure_objects

HANDLERS: Handlers = {
    queries.ListObjects: list_objects,
    queries.DescribeObject: describe_object,
    queries.MeasureObjects: measure_objects,
}
