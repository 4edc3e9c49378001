"""Each imported data-block carries its credit, so the credit goes wherever the block does."""

from pathlib import Path

from ...common.files import write_text
from ..live.census import all_blocks

ASSET, CREDIT = "polyhaven_id", "credit"
_FILE = "CREDITS.txt"


def write_credits(folder: Path) -> None:
    """For the assets that the open file holds, if any."""
    if lines := sorted({str(block.get(CREDIT, "")) for _, block in all_blocks() if ASSET in block} - {""}):
        write_text(folder / _FILE, "\n".join(lines) + "\n")
