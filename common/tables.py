"""Parquet files. They need pyarrow, which is an extra."""

import importlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import InputError
from .files import staged

_ROWS_AT_ONCE = 32


def arrow(module: str = "pyarrow") -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError("Parquet files need an extra: pip install 'worldwright[parquet]'.") from None


def read_rows(path: Path, columns: Sequence[str], optional: Sequence[str] = ()) -> Iterator[dict[str, Any]]:
    parquet = arrow("pyarrow.parquet")
    with _reading(path), parquet.ParquetFile(path) as file:
        present = file.schema_arrow.names
        if missing := [name for name in columns if name not in present]:
            raise InputError(f"{path}: has no column {missing[0]!r}, only {', '.join(present)[:200]}. Name another.")
        for batch in file.iter_batches(_ROWS_AT_ONCE, columns=[*columns, *(n for n in optional if n in present)]):
            yield from batch.to_pylist()


def write_rows(path: Path, rows: Iterable[Mapping[str, Any]], schema: Any) -> None:
    """A few at a time, as they hold pictures."""
    pyarrow, parquet, pending = arrow(), arrow("pyarrow.parquet"), []
    with staged(path) as draft, parquet.ParquetWriter(draft, schema, compression="snappy") as writer:
        for row in rows:
            pending.append(row)
            if len(pending) == _ROWS_AT_ONCE:
                writer.write_table(pyarrow.Table.from_pylist(pending, schema))
                pending.clear()
        if pending:
            writer.write_table(pyarrow.Table.from_pylist(pending, schema))


def without_padding(value: Any) -> Any:
    """Parquet gives an object a null for each key that another one has."""
    if isinstance(value, Mapping):
        return {key: without_padding(each) for key, each in value.items() if each is not None}
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(map(without_padding, value)) if isinstance(value, list) else value


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (arrow().ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{path}: not a whole parquet file ({str(error)[:120]}). Fetch or export it again.") from None
