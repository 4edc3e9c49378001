"""Which function answers which of this package's requests."""

from ...bridge import queries
from ...bridge.local import Handlers
from .animating import describe_animation, play_simulations
from .blocks import describe_nodes, read_text_block
from .details import describe_object
from .listing import list_objects
from .measuring import measure_objects

HANDLERS: Handlers = {
    queries.ListObjects: list_objects,
    queries.DescribeObject: describe_object,
    queries.MeasureObjects: measure_objects,
    queries.DescribeNodes: describe_nodes,
    queries.DescribeAnimation: describe_animation,
    queries.PlaySimulations: play_simulations,
    queries.ReadTextBlock: read_text_block,
}
