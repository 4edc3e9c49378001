"""What the live API has to say about a script's error."""

from contextlib import suppress

from . import hints_absent, hints_calls, hints_values
from .failure import failure_of

_LONGEST = 700
_RULES = (
    hints_values.wrong_enum,
    hints_values.wrong_shape,
    hints_values.read_only,
    hints_values.removed_data,
    hints_values.stale_lookup_table,
    hints_values.wrong_arithmetic,
    hints_absent.missing_key,
    hints_absent.missing_index,
    hints_absent.none_value,
    hints_absent.unknown_attribute,
    hints_absent.unknown_name,
    hints_calls.unknown_operator,
    hints_calls.unknown_keyword,
    hints_calls.context_argument,
    hints_calls.failed_poll,
    hints_calls.unknown_node_type,
    hints_calls.unlinked_object,
    hints_calls.wrong_arguments,
)
"""Each gives an empty text for an error that is not its own. The first that has something to say is heard."""


def hint_for(error: BaseException, sources: dict[str, str]) -> str:
    """`sources` holds the text of each script by the file name in its frames. Empty if there is nothing to add."""
    with suppress(Exception):  # a hint is an extra, and must never take the place of the script's own error
        if failure := failure_of(error, sources):
            hint = next(filter(None, (rule(failure) for rule in _RULES)), "")
            return hint if len(hint) <= _LONGEST else f"{hint[:_LONGEST]}…"
    return ""
