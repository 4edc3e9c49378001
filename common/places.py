"""The user's own folders."""

from pathlib import Path

from platformdirs import user_cache_path, user_config_path, user_data_path


def default_output() -> Path:
    return data_folder() / "work"


def data_folder() -> Path:
    return user_data_path("worldwright", appauthor=False)


def cache_folder() -> Path:
    return user_cache_path("worldwright", appauthor=False)


def settings_folder() -> Path:
    return user_config_path("worldwright", appauthor=False)
