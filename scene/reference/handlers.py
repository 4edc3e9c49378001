"""Which function answers which of this package's requests."""

from ...bridge.local import Handlers

HANDLERS: Handlers = {}
