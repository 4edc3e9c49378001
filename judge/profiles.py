"""The render profiles, and the flags that adjust them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..bridge.views import DEVICES, RenderSettings
from ..common.errors import InputError
from ..common.schema import suggest

PROFILES = {
    "official": RenderSettings(resolution=1024, samples=64),
    "fast": RenderSettings(resolution=1024, samples=16, quick_denoise=True),
    "draft": RenderSettings(resolution=384, samples=6, quick_denoise=True),
}
_BY_PROFILE = ("resolution", "samples", "quick_denoise", "aspect")
DEFAULT_PROFILE = "official"
RESOLUTIONS = range(16, 16_385)
SAMPLES = range(1, 65_537)


def render_settings(
    profile: str = DEFAULT_PROFILE, resolution: int | None = None, samples: int | None = None, device: str | None = None
) -> RenderSettings:
    if (settings := PROFILES.get(profile.lower())) is None:
        raise InputError(f"There is no profile {profile!r}. {suggest(profile, PROFILES)}")
    for name, value, allowed in (("resolution", resolution, RESOLUTIONS), ("samples", samples, SAMPLES)):
        if value is not None and value not in allowed:
            raise InputError(f"{name} is {value}. Choose a whole number from {allowed[0]} to {allowed[-1]}.")
    backend = None if device is None or device.lower() == "auto" else device.upper()
    if backend is not None and backend not in DEVICES:
        raise InputError(f"There is no device {device!r}. {suggest(backend, ('AUTO', *DEVICES))}")
    stated: dict[str, Any] = {name: n for name, n in (("resolution", resolution), ("samples", samples)) if n}
    return replace(settings, **stated, device=backend, profile=profile.lower(), stated=list(stated))


def in_terms_of(profiles: Mapping[str, RenderSettings], settings: RenderSettings) -> RenderSettings:
    """With a benchmark's own figures, wherever the user has stated none."""
    if (own := profiles.get(settings.profile)) is None:
        return settings
    return replace(settings, **{name: getattr(own, name) for name in _BY_PROFILE if name not in settings.stated})
