"""A local server that follows Poly Haven's published API, with made-up assets."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

_TYPES = {"hdris": 0, "textures": 1, "models": 2}
ASSETS = {
    "noon_field": {"name": "Noon Field", "type": 0, "tags": ["sky"], "attributes": {"weather": "clear"}},
    "red_bricks": {"name": "Red Bricks", "type": 1, "tags": ["wall"], "dimensions": [2000, 2000], "download_count": 9},
    "tiny_bricks": {"name": "Tiny Bricks", "type": 1, "categories": ["floor"], "dimensions": [300, 300]},
    "Crate_01": {"name": "Crate", "type": 2, "dimensions": [500, 500, 500], "polycount": 12},
}
"""All credited to a made-up studio."""


class PolyHaven(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, folder):
        """`folder` holds the files that are served."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.url, self.asked, self.down = folder, f"http://127.0.0.1:{self.server_port}", [], set()
        maps = {name: {"1k": {"jpg": self.file(f"{name}.jpg")}} for name in ("Diffuse", "Rough", "nor_gl", "arm")}
        gltf = self.file("crate.gltf") | {"include": {name: self.file(name) for name in ("crate.bin", "Diffuse.jpg")}}
        self.files = {
            "noon_field": {"hdri": {"1k": {"hdr": self.file("sky.hdr")}}, "tonemapped": self.file("Diffuse.jpg")},
            "red_bricks": maps,
            "tiny_bricks": {"Diffuse": {"1k": {"jpg": self.file("Rough.jpg") | {"md5": "0" * 32}}}},
            "Crate_01": {"gltf": {"1k": {"gltf": gltf}}, "blend": {"1k": {"blend": self.file("crate.blend")}}},
        }

    def file(self, name):
        content = (self.folder / name).read_bytes()
        return {"url": f"{self.url}/file/{name}", "size": len(content), "md5": hashlib.md5(content).hexdigest()}

    def record(self, key):
        return ASSETS[key] | {
            "authors": {"Test Studio": "All"},
            "thumbnail_url": f"{self.url}/file/Diffuse.jpg?width=256",
        }

    def answer(self, route, name, query):
        listed = [key for key in ASSETS if "t" not in query or ASSETS[key]["type"] == _TYPES[query["t"][0]]]
        match route:
            case "assets":
                return {key: self.record(key) for key in listed}
            case "search":
                return {
                    "results": [
                        {"slug": key} for key in reversed(listed) if "masonry" in query["q"][0] and "brick" in key
                    ]
                }
            case "info" | "files" if name in ASSETS:
                return self.record(name) if route == "info" else self.files[name]
        return None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, server = urlsplit(self.path), self.server
        route, _, name = url.path[1:].partition("/")
        server.asked.append(url.path)
        if route in server.down or not self.headers["user-agent"].startswith("worldwright/"):
            return self.send_error(503)
        if route == "file":
            content = (server.folder / name).read_bytes()
        elif (answer := server.answer(route, name, parse_qs(url.query))) is None:
            return self.send_error(404)
        else:
            content = json.dumps(answer).encode()
        self.send_response(200)
        self.end_headers()
        return self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def polyhaven_server(folder):
    with PolyHaven(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
