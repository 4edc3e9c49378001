"""Cameras, lights and motion, in words."""

from ..bridge.facts import Camera, Light, Motion
from .figures import figure, lengths, percent, point


def camera_in_words(camera: Camera) -> str:
    words = [camera.projection]
    if camera.equivalent_lens_mm is not None:
        same = abs(camera.equivalent_lens_mm - camera.lens_mm) < 0.05
        full_frame = "" if same else f" ({figure(camera.equivalent_lens_mm)} mm on a 36 mm sensor)"
        words.append(f"{figure(camera.lens_mm)} mm lens{full_frame}")
    words.append(f"pitch {camera.pitch_degrees:g}° down, roll {camera.roll_degrees:g}°")
    words.append(f"azimuth {camera.azimuth_degrees:g}° (0 looks from -Y, 90 from +X)")
    if camera.f_stop is not None and camera.focus_distance_m is not None:
        words.append(f"f/{figure(camera.f_stop)} focused at {lengths(camera.focus_distance_m)}")
    return ", ".join(words)


def light_in_words(light: Light) -> str:
    words = [light.type, f"strength {figure(light.power)}" if light.type == "SUN" else f"{figure(light.power)} W"]
    words.append(f"colour {point(light.color, 3)}")
    if light.size_m is not None:
        words.append(f"{lengths(light.size_m)} across")
    if light.type != "POINT":
        words.append(f"shines {light.pitch_degrees:g}° below the horizon")
    return ", ".join(words)


def motion_in_words(motion: Motion) -> str:
    words = []
    if motion.turn_speed_variation is not None:
        turns = [
            f"{turn:+.1f}° about {axis}"
            for axis, turn in zip("XYZ", motion.turn_degrees, strict=True)
            if abs(turn) >= 0.05
        ]
        slowest, fastest = map(figure, motion.turn_speed)
        speed = f"{fastest}°/s" if slowest == fastest else f"{slowest} to {fastest}°/s"
        words.append(
            f"turns {', '.join(turns) or 'there and back'} at {speed}{_variation(motion.turn_speed_variation)}"
        )
    if motion.travel_speed_variation is not None:
        is_steady = motion.travel_speed_variation < 0.001
        speed = lengths(*motion.travel_speed[is_steady:], between=" to ")
        words.append(
            f"its centre travels {lengths(motion.travel_m)} at {speed}/s{_variation(motion.travel_speed_variation)}"
        )
    seam = "" if motion.loop_seam is None else f" (seam {motion.loop_seam:.2f})"
    return "; ".join([*(words or ["changes scale"]), f"{'loops' if motion.loops else 'does not loop'}{seam}"])


def _variation(share: float) -> str:
    return f" (varies {percent(share)})" if share >= 0.001 else ""
