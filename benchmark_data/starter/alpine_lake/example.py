"""An alpine lake in low sun: an example written for Worldwright, not an agent's work on the task.

Run it in an empty scene. Everything is in metres, with the water at z = 0 and the camera at the origin, facing +Y.
"""

from itertools import pairwise, product
from math import cos, hypot, radians, sin, tau
from random import Random

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Node, NodeSocket, NodeTree, Object
from mathutils import Matrix, Vector, noise
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

Floats = tuple[float, ...]
Rings = list[list[Vector]]
HERE, SUN = Matrix(), Vector((-0.88, -0.42, 0.235)).normalized()
CABIN, TERRACE = (15.5, 58.0), 1.0
PEAKS = [(-230, 2650, 640, 1050), (480, 2500, 500, 900), (-950, 2600, 470, 900), (1150, 2150, 470, 950)]
PEAKS += [(900, 1100, 210, 620), (-950, 1500, 170, 650), (2000, 700, 420, 1100), (900, -1900, 400, 1200)]
chance = Random(11)


def at(x: float, y: float, z: float, turn: float = 0) -> Matrix:
    return Matrix.Translation((x, y, z)) @ Matrix.Rotation(radians(turn), 4, "Z")


def node(tree: NodeTree, kind: str, inputs: dict[str | int, object] | None = None, **settings: object) -> Node:
    """Add a node. Each input is a value or a socket to link."""
    result = tree.nodes.new(kind if "Node" in kind else f"ShaderNode{kind}")
    for key, value in settings.items():
        setattr(result, key, value)
    for key, value in (inputs or {}).items():
        if isinstance(value, NodeSocket):
            tree.links.new(value, result.inputs[key])
        else:
            result.inputs[key].default_value = value
    return result


def ramp(tree: NodeTree, source: NodeSocket, stops: dict[float, Floats]) -> NodeSocket:
    result = node(tree, "ValToRGB", {0: source})
    for index, (position, colour) in enumerate(stops.items()):
        stop = result.color_ramp.elements[index] if index < 2 else result.color_ramp.elements.new(position)
        stop.position, stop.color = position, (*colour, 1)
    return result.outputs[0]


def mottle(tree: NodeTree, scale: Floats, detail: float, space: NodeSocket | None = None) -> NodeSocket:
    stretched = node(tree, "Mapping", {0: space or node(tree, "NewGeometry").outputs["Position"], "Scale": scale})
    return node(tree, "TexNoise", {0: stretched.outputs[0], "Scale": 1, "Detail": detail, "Roughness": 0.62}).outputs[0]


def span(tree: NodeTree, source: NodeSocket, *limits: float) -> NodeSocket:
    return node(tree, "MapRange", dict(enumerate((source, *limits)))).outputs[0]


def mix(tree: NodeTree, *inputs: object, mode: str = "MIX") -> NodeSocket:
    return node(tree, "MixRGB", dict(enumerate(inputs)), blend_type=mode).outputs[0]


def start(name: str) -> tuple[Material, NodeTree]:
    result = bpy.data.materials.new(name)
    result.use_nodes = True
    result.node_tree.nodes.clear()
    result.cycles.emission_sampling = "NONE"
    return result, result.node_tree


def finish(tree: NodeTree, inputs: dict[str, object], hazy: bool = False) -> None:
    """`hazy` fades the surface to blue with distance, which costs far less than a volume."""
    shader = node(tree, "BsdfPrincipled", {"Roughness": 0.9, "Specular IOR Level": 0, **inputs}).outputs[0]
    if hazy:
        distance = node(tree, "VectorMath", {0: node(tree, "NewGeometry").outputs["Position"]}, operation="LENGTH")
        air = node(tree, "Emission", {0: (0.27, 0.36, 0.55, 1)}).outputs[0]
        shader = node(tree, "MixShader", {0: span(tree, distance.outputs[1], 60, 3500, 0, 0.3), 1: shader, 2: air})
        shader = shader.outputs[0]
    node(tree, "OutputMaterial", {0: shader})


def material(name: str, dark: Floats, light: Floats, scale: Floats, bump: float = 0, hazy: bool = False) -> Material:
    result, tree = start(name)
    pattern = mottle(tree, scale, 5 if bump else 1)
    inputs = {"Base Color": ramp(tree, pattern, {0.35: dark, 0.65: light})}
    if bump:
        inputs["Normal"] = node(tree, "Bump", {"Distance": bump, "Height": pattern}).outputs[0]
    finish(tree, inputs, hazy)
    return result


def ground_material() -> Material:
    """Shingle, meadow, rock and snow by height; snow slides off what is steep."""
    result, tree = start("Ground")
    shape, crags = node(tree, "NewGeometry").outputs, mottle(tree, (0.022, 0.022, 0.012), 4)
    height = node(tree, "SeparateXYZ", {0: shape["Position"]}).outputs["Z"]
    normal = node(tree, "Bump", {"Distance": span(tree, height, 30, 200, 0, 16), "Height": crags}).outputs[0]
    level = node(tree, "Math", {0: crags, 1: 260, 2: height}, operation="MULTIPLY_ADD").outputs[0]
    tufts = mottle(tree, (1.1,) * 3, 3)
    grass = ramp(tree, tufts, {0.3: (0.035, 0.06, 0.014), 0.7: (0.17, 0.16, 0.035)})
    colour = mix(tree, span(tree, height, 0.1, 0.4), (0.1, 0.09, 0.075, 1), grass)
    rock = ramp(tree, crags, {0.3: (0.06, 0.055, 0.06), 0.7: (0.22, 0.18, 0.15)})
    colour = mix(tree, span(tree, level, 230, 290), colour, rock)
    flat = node(tree, "SeparateXYZ", {0: normal}).outputs["Z"]
    cover = node(tree, "Math", {0: span(tree, level, 200, 640, -0.3, 0.43), 1: flat}).outputs[0]
    colour = mix(tree, span(tree, cover, 0.82, 0.87), colour, (0.85, 0.86, 0.9, 1))
    finish(tree, {"Base Color": colour, "Normal": normal}, hazy=True)
    return result


def water_material() -> Material:
    result, tree = start("Water")
    ripples = node(tree, "Bump", {"Distance": 0.007, "Height": mottle(tree, (0.35, 1.3, 1), 1)}).outputs[0]
    breeze = span(tree, mottle(tree, (0.006, 0.03, 1), 1), 0.55, 0.7, 0.02, 0.09)
    inputs = {"Base Color": (0.004, 0.045, 0.05, 1), "Roughness": breeze, "Specular IOR Level": 0.9}
    finish(tree, {**inputs, "Normal": ripples})
    return result


def add_object(name: str, data: bpy.types.ID | None, place: Matrix = HERE) -> Object:
    result = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(result)
    result.matrix_world = place
    return result


def add_mesh(name: str, points: list[Floats], faces: list[Floats], surface: Material) -> Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    mesh.materials.append(surface)
    return add_object(name, mesh)


def add_part(name: str, solids: list[Rings], surface: Material, place: Matrix = HERE) -> Object:
    """Skin each run of rings and cap its ends, which makes every piece a closed solid."""
    mesh = bmesh.new()
    for rings in solids:
        loops = [[mesh.verts.new(point) for point in ring] for ring in rings]
        for (near, far), i in product(pairwise(loops), range(len(loops[0]))):
            mesh.faces.new((near[i - 1], near[i], far[i], far[i - 1])).smooth = len(near) > 6
        mesh.faces.new(loops[0])
        mesh.faces.new(loops[-1])
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces)
    part = add_mesh(name, [], [], surface)
    mesh.to_mesh(part.data)
    mesh.free()
    part.matrix_world = place
    return part


def box(x0: float, x1: float, y0: float, y1: float, z0: float, z1: float) -> Rings:
    return [[Vector((x, y, z)) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))] for z in (z0, z1)]


def pole(foot: Floats, tip: Floats, radius: float, taper: float = 1, sides: int = 10) -> Rings:
    turn = (Vector(tip) - Vector(foot)).to_track_quat("Z", "Y")
    ring = [turn @ Vector((cos(tau * i / sides), sin(tau * i / sides), 0)) * radius for i in range(sides)]
    return [[Vector(end) + point * scale for point in ring] for end, scale in ((foot, 1), (tip, taper))]


def relief(x: NDArray, y: NDArray) -> NDArray:
    """The height of the land: a basin with a wooded point on either side, ringed by ridged peaks."""
    places = [(a, b, 0) for a, b in zip(x.tolist(), y.tolist(), strict=True)]
    ridges = np.array([noise.ridged_multi_fractal((a / 520, b / 520, 3.7), 0.75, 2.1, 6, 1, 2) for a, b, _ in places])
    lumps = np.array([noise.fractal((a / 22, b / 22, 0.5), 1, 2, 3) for a, b, _ in places])
    inland = (np.hypot(x / 330, (y - 385) / 400) - 1) * 330
    for cx, cy, wide, deep in (
        (128, 78, 115, 36),
        (24, 62, 17, 15),
        (-215, 235, 150, 45),
        (-19, 4, 14, 13),
        (270, 430, 150, 50),
    ):
        inland = np.maximum(inland, (1 - np.hypot((x - cx) / wide, (y - cy) / deep)) * deep)
    inland += lumps * 1.5
    height = 1.6 * np.tanh(inland / 5) + 0.05 * np.clip(inland - 8, 0, 700)
    massif = np.max([top * (1 - np.hypot(x - cx, y - cy) / reach) for cx, cy, top, reach in PEAKS], axis=0)
    massif = np.maximum(massif, 0)
    height += massif * (0.6 + 0.2 * ridges) + ridges * np.clip(inland - 60, 0, 1300) * 0.028
    yard = np.clip((9 - np.hypot(x - CABIN[0], y - CABIN[1])) / 3, 0, 1) * (inland > 0)
    return height * (1 - yard) + TERRACE * yard


def build_terrain() -> BVHTree:
    """A disc of rings, finest in front of the camera."""
    angles = np.radians([*np.arange(-32, 32, 0.22), *np.arange(32, 328, 2.0)])
    radii = np.array([*np.geomspace(4, 1300, 150, endpoint=False), *np.arange(1300, 2900, 10), *range(2900, 3800, 90)])
    x, y, n = np.outer(radii, np.sin(angles)).ravel(), np.outer(radii, np.cos(angles)).ravel(), len(angles)
    points = [*np.column_stack((x, y, relief(x, y))).tolist(), (0, 0, -1.2)]
    faces = [
        (r + i, r + (i + 1) % n, r + n + (i + 1) % n, r + n + i) for r in range(0, len(x) - n, n) for i in range(n)
    ]
    faces += [(len(x), (i + 1) % n, i) for i in range(n)]
    add_mesh("Terrain", points, faces, ground_material()).data.shade_smooth()
    add_part("Lake", [box(-360, 360, -50, 820, -4, 0)], water_material())  # its edges are buried in the banks
    return BVHTree.FromPolygons(points, faces)


def height_at(land: BVHTree, x: float, y: float) -> float:
    hit = land.ray_cast((x, y, 2000), (0, 0, -1))[0]
    return hit.z if hit else 0


def scatter(model: Object, name: str, spots: list[Floats]) -> None:
    """Instance `model` at each (x, y, z, scale) with geometry nodes, turned at random."""
    cloud = add_mesh(name, [spot[:3] for spot in spots], [], model.data.materials[0])
    cloud.data.attributes.new("size", "FLOAT", "POINT").data.foreach_set("value", [spot[3] for spot in spots])
    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    inputs = {
        "Points": node(tree, "NodeGroupInput").outputs[0],
        "Instance": node(tree, "GeometryNodeObjectInfo", {"Object": model, "As Instance": True}).outputs["Geometry"],
        "Rotation": node(tree, "FunctionNodeRandomValue", {1: (0.04, 0.04, tau)}, data_type="FLOAT_VECTOR").outputs[0],
        "Scale": node(tree, "GeometryNodeInputNamedAttribute", {"Name": "size"}).outputs[0],
    }
    node(tree, "NodeGroupOutput", {0: node(tree, "GeometryNodeInstanceOnPoints", inputs).outputs[0]})
    cloud.modifiers.new("Scatter", "NODES").node_group = tree


def add_conifer(name: str, spread: float, needles: Material, bark: Material, place: Matrix) -> Object:
    """12 m tall, with drooping boughs that fork into sprays. The trunk goes on below the origin as a root."""
    solids = [pole((0, 0, -0.8), (0, 0, 12), 0.2, 0.06, 6)]
    for i in range(170):
        share, turn = i / 170, Matrix.Rotation(i * 2.4, 3, "Z")
        reach, foot = (spread * (1 - share) + 0.2) * chance.uniform(0.7, 1.1), Vector((0, 0, 1.9 + 9.8 * share**0.9))
        bough = turn @ Vector((reach, 0, reach * (share * 0.8 - 0.45)))
        solids.append(pole(foot, foot + bough, 0.04 + reach * 0.06, 0.1, 3))
        for along, side in product((0.3, 0.5, 0.7), (-1, 1)):
            spray = turn @ Vector((0.4, side * 0.4, -chance.uniform(0.05, 0.35))) * reach * (1.1 - along)
            solids.append(pole(foot + bough * along, foot + bough * along + spray, 0.03 + reach * 0.055, 0.1, 3))
    tree = add_part(name, solids, needles, place)
    tree.data.materials.append(bark)
    for face in tree.data.polygons[:8]:
        face.material_index = 1
    return tree


def build_forest(land: BVHTree) -> None:
    bark = material("Bark", (0.04, 0.025, 0.015), (0.13, 0.08, 0.05), (9, 9, 1))
    spruce = material("Spruce needles", (0.015, 0.045, 0.018), (0.06, 0.105, 0.025), (0.12,) * 3, hazy=True)
    larch = material("Larch needles", (0.25, 0.17, 0.02), (0.48, 0.24, 0.025), (0.12,) * 3, hazy=True)
    kinds = [("Spruce", 2.7, spruce, 25, 62), ("Fir", 2.1, spruce, 19, 68), ("Larch", 2.5, larch, 29, 57)]
    stands: list[list[Floats]] = [[], [], []]
    # Tries, then the bounds in X and Y: the near point, the shores, the far slopes and the wider valley.
    plots = [(260, 10, 130, 40, 110), (4500, -520, 520, -180, 900), (15000, -1100, 1100, 700, 2100)]
    for tries, *bounds in [*plots, (5000, -1500, 1500, -1200, 1400)]:
        for _ in range(tries):
            x, y = chance.uniform(*bounds[:2]), chance.uniform(*bounds[2:])
            z, clump = height_at(land, x, y), noise.noise((x / 130, y / 130, 0))
            sunny = x < 10 and -130 < y < 70 and x > -190  # a meadow that lets the low sun reach the cabin
            crowded = hypot(x - CABIN[0], y - CABIN[1]) < 9 or (x < 25 and 0 < y < 58) or hypot(x, y) < 40
            if 0.9 < z < 135 + clump * 110 and not sunny and not crowded and (clump > -0.3 or y < 500):
                kind = 2 if chance.random() < 0.1 + clump * 0.5 else chance.randrange(2)
                stands[kind].append((x, y, z, chance.uniform(0.6, 1.25) * min(1.45, 1 + hypot(x, y) / 1200)))
    for (name, spread, needles, x, y), spots in zip(kinds, stands, strict=True):
        scatter(add_conifer(name, spread, needles, bark, at(x, y, height_at(land, x, y))), f"{name} forest", spots)


def build_rocks(land: BVHTree) -> None:
    granite = material("Granite", (0.09, 0.085, 0.08), (0.33, 0.3, 0.27), (4,) * 3, bump=0.12)
    boulders = [(-6.3, 14.5, 1.5), (-4.5, 13.2, 0.85), (-7.4, 18.5, 1.3), (-3.3, 13.9, 0.42), (-5.0, 17.2, 0.6)]
    for number, (x, y, size) in enumerate(boulders, 1):
        mesh, bed = bmesh.new(), min(height_at(land, x, y), 0.1)
        cuts = [Vector([chance.gauss(0, 1) for _ in range(3)]).normalized() for _ in range(26)]
        for vertex in bmesh.ops.create_icosphere(mesh, subdivisions=4, radius=1)["verts"]:
            radius = min(1.1, 0.75 / max(vertex.co.dot(cut) for cut in cuts))  # a ball with slices split off
            vertex.co *= size * (radius + 0.04 * noise.fractal(vertex.co * 3, 1, 2, 3))
            vertex.co.z *= 0.75 if vertex.co.z > 0 else max(0.75, (0.3 - bed) / size / 0.7)  # down to the lake bed
        rock = add_mesh(f"Boulder {number}", [], [], granite)
        mesh.to_mesh(rock.data)
        mesh.free()
        rock.location = (x, y, 0.1)
        if number == 2:
            tries = [(chance.uniform(-35, 70), chance.uniform(-5, 100)) for _ in range(7000)]
            spots = [(a, b, height_at(land, a, b), 0.15 + chance.random() ** 4 * 0.9) for a, b in tries]
            scatter(rock, "Shore stones", [s for s in spots if -0.25 < s[2] < 0.55 and hypot(s[0] - 8, s[1] - 54) > 3])


def build_cabin(place: Matrix) -> None:
    """Its gable, with the door, faces -Y."""
    timber = material("Logs", (0.15, 0.055, 0.02), (0.36, 0.16, 0.06), (0.7, 0.7, 7))
    slate = material("Shingles", (0.05, 0.045, 0.045), (0.15, 0.125, 0.11), (4,) * 3)
    stone = material("Masonry", (0.13, 0.12, 0.11), (0.36, 0.33, 0.29), (4,) * 3, bump=0.05)
    paint = material("Trim", (0.6, 0.56, 0.48), (0.75, 0.7, 0.6), (3,) * 3)
    red = material("Red paint", (0.33, 0.025, 0.015), (0.48, 0.05, 0.025), (6, 6, 1))
    glass, tree = start("Lit glass")
    glow = ramp(tree, mottle(tree, (1.5,) * 3, 1), {0.3: (1, 0.3, 0.04), 0.7: (1, 0.55, 0.15)})
    finish(tree, {"Base Color": (0.02, 0.01, 0, 1), "Emission Color": glow, "Emission Strength": 1.2})
    logs, shingles, trim, panes, doors = [], [], [], [], [box(-1.55, -0.65, -3.2, -3.05, 0.3, 2.25)]
    for row in range(19):
        z = 0.42 + row * 0.24
        half = 2.65 if row < 10 else (4.92 - z) / 0.9
        logs += [pole((-half, y, z), (half, y, z), 0.14) for y in (-3, 3)]
        logs += [pole((x, -3.35, z - 0.1), (x, 3.35, z - 0.1), 0.14) for x in (-2.3, 2.3) if row < 11]
    for side in (-1, 1):
        slope = at(0, 0, 5.05, 90 - side * 90) @ Matrix.Rotation(radians(42), 4, "Y")
        deck = [box(0, 4.1, -3.8, 3.8, -0.05, 0.05)]
        for row, i in product(range(10), range(16)):
            x, y = row * 0.41, i * 0.475 - 3.8
            deck.append(box(x, x + 0.4, y, y + 0.46, 0.05, 0.08 + chance.random() * 0.05))
        boards = [box(0, 4.1, y, y + 0.05, -0.14, 0.1) for y in (-3.85, 3.8)]
        for parts, solids in ((shingles, deck), (trim, boards)):
            parts += [[[slope @ point for point in ring] for ring in solid] for solid in solids]
    windows = [at(0.85, -3.1, 1.65), at(0, -3.1, 3.35), at(0, 3.1, 1.65, 180)]
    for window in windows + [at(side * 2.4, y, 1.55, side * 90) for side in (-1, 1) for y in (-1.3, 1.3)]:
        bars = [box(x - 0.035, x + 0.035, -0.11, 0, -0.45, 0.45) for x in (-0.45, 0, 0.45)]
        bars += [box(-0.48, 0.48, -0.1, 0, z - 0.035, z + 0.035) for z in (-0.45, 0, 0.45)]
        shutters = [box(x, x + 0.36, -0.08, 0, -0.46, 0.46) for x in (-0.86, 0.5)]
        for parts, solids in ((trim, bars), (doors, shutters), (panes, [box(-0.45, 0.45, -0.06, 0, -0.45, 0.45)])):
            parts += [[[window @ point for point in ring] for ring in solid] for solid in solids]
    masonry = [box(-2.5, 2.5, -3.2, 3.2, -1.2, 0.3), box(-1.8, -0.4, -3.8, -3.2, -1.2, 0.15)]
    masonry += [box(0.7, 1.4, -1.5, -0.8, 0.3, 5.6), box(0.62, 1.48, -1.58, -0.72, 5.6, 5.72)]
    parts = {"walls": (logs, timber), "roof": ([*shingles, pole((0, -3.86, 5.1), (0, 3.86, 5.1), 0.12)], slate)}
    parts |= {"trim": (trim, paint), "windows": (panes, glass), "door and shutters": (doors, red)}
    for name, (solids, surface) in {**parts, "footing and chimney": (masonry, stone)}.items():
        add_part(f"Cabin {name}", solids, surface, place)


def build_jetty(place: Matrix) -> None:
    """12 m long, from the bank along -X."""
    wood = material("Weathered wood", (0.17, 0.12, 0.08), (0.42, 0.32, 0.22), (5, 1, 5))
    solids = [box(-0.2 * i - 0.2, -0.2 * i - 0.015, -0.9, 0.9, 0.68, 0.73) for i in range(60)]
    solids += [box(-12, 0, y - 0.06, y + 0.06, 0.5, 0.68) for y in (-0.7, 0.7)]
    for i, y in product(range(6), (-0.84, 0.84)):
        solids.append(pole((-0.3 - i * 2.3, y, -2.2), (-0.3 - i * 2.3, y, chance.uniform(1.1, 1.35)), 0.1))
    add_part("Jetty", solids, wood, place)


def build_sky(scene: bpy.types.Scene) -> None:
    scene.world = bpy.data.worlds.new("Evening sky")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    view = node(tree, "TexCoord").outputs["Generated"]
    axes = node(tree, "SeparateXYZ", {0: view}).outputs
    stops = {0.02: (1, 0.66, 0.42), 0.12: (0.66, 0.6, 0.62), 0.27: (0.2, 0.36, 0.66), 0.7: (0.13, 0.24, 0.52)}
    towards = node(tree, "VectorMath", {0: view, 1: SUN}, operation="DOT_PRODUCT").outputs[1]
    sky = mix(tree, span(tree, towards, -0.3, 1, 0, 0.4), ramp(tree, axes["Z"], stops), (1.2, 0.8, 0.5, 1))
    clouds = mottle(tree, (3, 3, 19), 5, view)
    lit = ramp(tree, clouds, {0.56: (1.05, 0.72, 0.55), 0.75: (0.6, 0.45, 0.52)})
    sky = mix(tree, span(tree, clouds, 0.5, 0.64, 0, 0.9), sky, lit)
    sky = mix(tree, span(tree, axes["Z"], -0.06, 0), (0.12, 0.16, 0.22, 1), sky)  # haze beyond the land's edge
    tree.links.new(sky, tree.nodes["Background"].inputs[0])
    scene.world.cycles.sampling_method = "NONE"  # it is even enough for plain bounces
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy, sun.color, sun.angle = 7, (1, 0.56, 0.25), radians(1)
    add_object("Sun", sun, Matrix.LocRotScale(SUN * 100, SUN.to_track_quat("Z", "Y"), None))


def set_up_shot(scene: bpy.types.Scene) -> None:
    scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"), at(0, 0, 2.5))
    scene.camera.rotation_euler.x = radians(92.5)
    scene.camera.data.lens, scene.camera.data.clip_end = 35, 10_000
    render, cycles = scene.render, scene.cycles
    render.engine, render.image_settings.file_format = "CYCLES", "PNG"
    render.resolution_x, render.resolution_y, render.resolution_percentage = 1024, 576, 100
    cycles.samples, cycles.adaptive_min_samples, cycles.adaptive_threshold = 12, 6, 0.06
    cycles.use_denoising, cycles.denoising_prefilter, cycles.filter_width = True, "FAST", 1.2
    cycles.max_bounces, cycles.diffuse_bounces, cycles.glossy_bounces = 3, 1, 2
    cycles.use_light_tree = cycles.caustics_reflective = cycles.caustics_refractive = False
    scene.view_settings.view_transform = "Khronos PBR Neutral"


def main() -> None:
    land = build_terrain()
    build_forest(land)
    build_rocks(land)
    build_cabin(at(*CABIN, TERRACE, -38))
    build_jetty(at(10.2, 54.2, 0, 25))
    build_sky(bpy.context.scene)
    set_up_shot(bpy.context.scene)


if __name__ == "__main__":
    main()
