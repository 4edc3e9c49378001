"""Upstream's two checks by boxes: H4, which decides alone, and the heights that the H1 judge is advised of."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...benchmark_data.vwe.maps import Entry, Map, entries_of, fixed_entries, in_brief, is_nested, is_number, is_vector
from ...common.errors import SubmissionError

_CLASSES = {
    "effect": (
        "粒子光束 辉光 拖尾星星 流萤 环形光束 金币雨 香炉烟雾 炊烟 光芒球 火焰 "
        "泡泡 气泡 涟漪 金币堆 光柱 烟雾 火山爆发 瀑布水花 蝴蝶"
    ),
    "flying": "飞鸟 蝙蝠",
    "aquatic": "鱼群 水草 夏日水草 水母 海星 大海草",
    "hanging": "巨型藤蔓 藤蔓树枝 藤蔓 苔藓球 转角屋檐",
    "terrain": "岩石山体 天然石块 灰岩 沙地地块 长条地块 天然礁石 夏日礁石 冬日石块 礁石 大石头",
    "ground": "岛屿石 草地 地块 国风云纹 假山",
}
_SLACK, _FAILING, _COUNTED = 0.5, 10, 0.1
_SUPPORT = 3


def is_of(entry: Entry, *classes: str) -> bool:
    return any(word in str(entry.get("name", "")) for each in classes for word in _CLASSES[each].split())


def collisions(final: Map) -> list[dict[str, Any]]:
    """H4's issues, largest first. It passes if there are none."""
    solid = (
        each for each in fixed_entries(final) if not is_of(each, "effect", "flying", "aquatic", "terrain", "ground")
    )
    boxes = sorted((_box(each), str(each.get("name", ""))) for each in solid if len(each["pos"]) == 3)
    volumes = defaultdict(list)
    for index, (box, name) in enumerate(boxes):
        for other, other_name in (boxes[later] for later in range(index + 1, len(boxes))):
            if other[0][0] >= box[0][1]:
                break
            x, y, z = (min(a[1], b[1]) - max(a[0], b[0]) - _SLACK for a, b in zip(box, other, strict=True))
            if min(x, y, z) > 0 and x * y * z >= _COUNTED:
                volumes[min(name, other_name), max(name, other_name)].append(x * y * z)
    return [
        {"element_a": first, "element_b": second, "overlap_vol": round(max(found), 1), "count": len(found)}
        | {"problem": f"{first} and {second} overlap by {max(found):.1f} m³."}
        for (first, second), found in sorted(volumes.items(), key=lambda pair: -max(pair[1]))
        if max(found) >= _FAILING
    ]


def _box(entry: Entry) -> list[tuple[float, float]]:
    """`Extend` is cut to whole metres, and is half the size in x and y."""
    if not (is_vector(entry["pos"]) and all(map(is_number, size := _size(entry)))):
        raise SubmissionError(f"{in_brief(entry)} needs plain numbers as pos and Extend. Correct the map.")
    (x, y, z), (wide, deep, high) = entry["pos"], map(int, size)
    return [(x - wide, x + wide), (y - deep, y + deep), (z, z + high)]


def _size(entry: Entry) -> list[Any]:
    stated = entry.get("Extend") or []
    return [*(stated if isinstance(stated, list) else [stated]), 0, 0, 0][:3]


def height_advice(initial: Map, final: Map) -> Iterator[str]:
    old = {_as_text(each) for each in fixed_entries(initial)}
    fixed = [each for each in fixed_entries(final) if is_vector(each["pos"]) and is_vector(_size(each))]
    for entry in fixed:
        if (
            entry["pos"][2] > 0
            and _as_text(entry) not in old
            and not is_of(entry, "effect", "flying", "terrain", "hanging")
        ):
            support = next((each for each in fixed if _supports(each, entry)), None)
            yield f"{in_brief(entry)}: " + (
                f"probably rests on {support.get('name')}" if support else "may be floating"
            )
    for entry in entries_of(final):
        if is_nested(pos := entry.get("pos", [])) and all(map(is_vector, pos)) and not is_of(entry, "effect", "flying"):
            low, high = pos[0][2], pos[-1][2]
            if low > 0 or (low == 0 and high > 5 and not is_of(entry, "aquatic")):
                yield f"{in_brief(entry)}: a scatter above the ground, to be judged from the pictures"


def _supports(lower: Entry, upper: Entry) -> bool:
    (x, y, z), size = (a - b for a, b in zip(upper["pos"], lower["pos"], strict=True)), _size(lower)
    is_over = abs(x) <= size[0] + _SUPPORT and abs(y) <= size[1] + _SUPPORT and 0 <= z <= size[2] + _SUPPORT
    return is_over and size[2] > _SUPPORT and lower.get("name") != upper.get("name")


def _as_text(entry: Entry) -> str:
    return json.dumps([entry.get("name"), entry["pos"]])
