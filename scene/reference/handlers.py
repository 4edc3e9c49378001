"""Which function answers which of this package's requests."""

from ...bridge.local import Handlers
from ...bridge.reference import DescribeNodeType, LookUpApi
from .lookup import look_up_api
from .node_page import describe_node_type

HANDLERS: Handlers = {LookUpApi: look_up_api, DescribeNodeType: describe_node_type}
