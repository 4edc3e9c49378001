"""What a program may rely on, a line for each thing. Run as a script, it prints the lines of a release's snapshot."""

import dataclasses
import inspect
import re
from pathlib import Path

import click
from worldwright import api
from worldwright.cli.app import app
from worldwright.mcp_server.table import tools_for

REQUIRES = " requires "
"""Such a line may go, but may not come to something that was there before."""


def surface():
    lines = [line for name in api.__all__ for line in _python(f"api.{name}", getattr(api, name))]
    lines += [f"api.{name}" for name in api._ON_DEMAND]
    lines += [
        line for name in [*app.list_commands(None), "list"] for line in _command(name, app.get_command(None, name))
    ]
    for mode in ("practice", "benchmark"):
        for name, tool in tools_for(mode, has_polyhaven=True).items():
            lines += [f"tool {name} in {mode} mode", *_schema(f"tool {name}", tool.schema)]
    return sorted({*lines, *_stored_by_blender()})


def breaks(old, new):
    gone = [f"gone: {line}" for line in sorted(set(old) - set(new)) if REQUIRES not in line]
    stricter = (line for line in sorted(set(new) - set(old)) if REQUIRES in line)
    return gone + [f"new: {line}" for line in stricter if line.partition(REQUIRES)[0] in old]


def _stored_by_blender():
    """It keeps preferences and an artist's own brief by the names and kinds of their properties."""
    for name in ("preferences", "model_settings", "brief/properties", "brief/criterion"):
        for path in Path(api.__file__).parent.glob(f"addon/{name}.py"):
            found = re.findall(r"(?m)^    (\w+): (\w+Property)\(", path.read_text(encoding="utf-8"))
            yield from (f"stored in {name.partition('/')[0]}: {key}, {kind}" for key, kind in found)


def _python(name, thing):
    yield name
    if inspect.isclass(thing):
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        yield from (f"{name}.{each.name}" for each in fields)
        for member, value in vars(thing).items():
            if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, property)):
                yield from _python(f"{name}.{member}", value)
    if callable(thing) and thing not in (api.WorldwrightError, api.Episode):
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            yield f"{name}({each.name})"
            if each.kind is each.POSITIONAL_OR_KEYWORD:
                yield f"{name}({each.name}) in place {place}"
            if each.default is each.empty and each.kind is not each.VAR_KEYWORD:
                yield f"{name}{REQUIRES}{each.name}"
            elif isinstance(each.default, str | int | float):
                yield f"{name}({each.name}) is {each.default!r} by default"


def _command(name, command):
    yield (called := f"worldwright {name}")
    for inner, each in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {inner}", each)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        flags = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts + each.secondary_opts
        yield from [f"{called}{REQUIRES}{flags[0]}"] * each.required
        for flag in flags:
            yield f"{called} {flag}" + " VALUE" * (not getattr(each, "is_flag", True))
            yield from [f"{called} {flag} repeated"] * (each.multiple or each.nargs == -1)
            yield from (f"{called} {flag} {choice}" for choice in getattr(each.type, "choices", ()))


def _schema(name, schema):
    yield name
    for each in (schema, *schema.get("anyOf", ())):
        yield from [f"{name}: {each.get('type')}"] * ("type" in each)
        yield from (f"{name} = {value!r}" for value in each.get("enum", ()))
        yield from (f"{name}{REQUIRES}{key}" for key in each.get("required", ()))
        for key, inner in each.get("properties", {}).items():
            yield from _schema(f"{name}.{key}", inner)
        if "items" in each:
            yield from _schema(f"{name}[]", each["items"])


if __name__ == "__main__":
    print("\n".join(surface()))
