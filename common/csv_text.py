"""Tables as spreadsheets and people write them."""

import csv
import io

from .errors import InputError


def parse_csv(text: str, source: str) -> list[dict[str, str]]:
    """Its rows that are not blank, by the names of its header. A short row lacks the last names."""
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
    except csv.Error as error:
        raise InputError(
            f"{source}: line {reader.line_num} is not CSV ({error}). Look for an unclosed quote."
        ) from None
    names = [name.strip() for name in rows[0][1]] if rows else []
    for line, row in rows[1:]:
        if any(row[len(names) :]):
            raise InputError(f"{source}: line {line} has more cells than the header. Quote a cell that has a comma.")
    return [dict(zip(names, row, strict=False)) for _, row in rows[1:]]
