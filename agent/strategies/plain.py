"""The tools and no scaffold, for comparing models."""

from ..strategy import Strategy


class Plain(Strategy):
    name = "plain"
    instructions = """\
Build in Blender what the brief asks for, with the tools, and write the files that it asks for. The .blend is saved \
for you. When you are done, answer without calling a tool."""
