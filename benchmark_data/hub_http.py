"""Asking a hub for something: time limits, a bounded number of retries, and errors that name the way out."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests

from .. import __version__
from ..common.errors import InputError, WorldwrightError
from ..common.reading import MAX_TEXT_BYTES, decode_text, parse_json

Result = TypeVar("Result")

ATTEMPTS = 5
FIRST_PAUSE_SECONDS = 0.5
CHUNK_BYTES = 64 * 1024

_LONGEST_PAUSE_SECONDS = 300
_TIMEOUT_SECONDS = (10, 30)  # to connect, and between bytes
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_REFUSING_STATUSES = {401, 403, 404}


class PassingError(Exception):
    """A fault that another attempt may not meet."""

    def __init__(self, cause: str, wait_seconds: float = 0) -> None:
        super().__init__(cause)
        self.wait_seconds = wait_seconds


class HubClient:
    def __init__(self) -> None:
        self.stopped = Event()
        """Set to make every transfer and pause end soon."""
        self._session = requests.Session()
        # Offsets in a compressed answer would not be offsets in the file.
        self._session.headers.update({"User-Agent": f"worldwright/{__version__}", "Accept-Encoding": "identity"})

    def close(self) -> None:
        self._session.close()

    def retrying(self, what: str, attempt: Callable[[], Result], headway: Callable[[], int] = lambda: 0) -> Result:
        """An attempt that takes `headway` further than ever is not counted, so a poor line gets there in the end."""
        failures, furthest = 0, headway()
        while True:
            try:
                return attempt()
            except PassingError as error:
                failures = 1 if headway() > furthest else failures + 1
                furthest = max(furthest, headway())
                pause = min(max(error.wait_seconds, FIRST_PAUSE_SECONDS * 2 ** (failures - 1)), _LONGEST_PAUSE_SECONDS)
                if failures >= ATTEMPTS or self.stopped.wait(pause):
                    raise WorldwrightError(
                        f"Could not fetch {what} in {failures} attempts: {error}. "
                        "Run the same command again to resume, or try the other --hub."
                    ) from None

    @contextmanager
    def get(self, url: str, headers: Mapping[str, str] | None = None) -> Iterator[requests.Response]:
        """One attempt, with the body still to be read. Redirects are followed."""
        try:
            with self._session.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                _check_status(response, url)
                yield response
        except requests.exceptions.SSLError:
            raise PassingError(f"no trusted connection to {urlsplit(url).netloc} (see REQUESTS_CA_BUNDLE)") from None
        except requests.Timeout:
            raise PassingError(f"{urlsplit(url).netloc} did not answer in time") from None
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            raise PassingError(f"the connection to {urlsplit(url).netloc} failed") from None
        except requests.RequestException as error:
            raise InputError(f"{url}: {str(error).rstrip('.')}. Check the hub's address.") from None

    def get_json(self, url: str) -> tuple[Any, str | None]:
        """The document, and the address of its next page if the answer links to one."""

        def attempt() -> tuple[bytes, str | None]:
            with self.get(url) as response:
                body = bytearray()
                for chunk in response.iter_content(CHUNK_BYTES):
                    body += chunk
                    if len(body) > MAX_TEXT_BYTES:
                        raise InputError(f"{url}: the answer is over {MAX_TEXT_BYTES >> 20} MiB. Check the address.")
                return bytes(body), response.links.get("next", {}).get("url")

        body, next_page = self.retrying("the list of files", attempt)
        try:
            return parse_json(decode_text(body, url), url), next_page
        except InputError:
            raise InputError(f"{url}: the answer is not JSON. Check the hub's address, and any proxy.") from None


def _check_status(response: requests.Response, url: str) -> None:
    status = response.status_code
    if status in _PASSING_STATUSES:
        raise PassingError(f"the hub answered HTTP {status}", _asked_pause(response.headers))
    if status in _REFUSING_STATUSES:
        raise InputError(f"{url}: not found or not public (HTTP {status}). Check --repo-id, --revision and --hub.")
    if status >= 400 and status != requests.codes.range_not_satisfiable:
        raise WorldwrightError(f"{url}: the hub answered HTTP {status}. Try again later, or try the other --hub.")


def _asked_pause(headers: Mapping[str, str]) -> float:
    """Seconds from `Retry-After`, or from the `RateLimit` header that Hugging Face sends when none are left."""
    asked = re.fullmatch(r"(\d+)", headers.get("Retry-After", "")) or re.search(
        r"r=0;\s*t=(\d+)", headers.get("RateLimit", "")
    )
    return float(asked[1]) if asked else 0
