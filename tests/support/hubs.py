"""A local server that answers as Hugging Face and ModelScope do, and can be told to misbehave."""

import hashlib
import json
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, unquote, urlsplit

from .datasets import sha256

REPO = "Qwen/BlenderWorld"
_PAGE_SIZE = 7


class Hub(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files = files
        self.served = []
        """The path and the Range header of each request for a file."""
        self.faults = defaultdict(list)
        """For a path, what happens to its next requests: a status, "cut", "stall", "garble" or "ignore range"."""
        self.closing = threading.Event()


@contextmanager
def serving(files):
    with Hub(files) as hub:
        thread = threading.Thread(target=hub.serve_forever, kwargs={"poll_interval": 0.01})
        thread.start()
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.shutdown()
            thread.join()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        url = urlsplit(self.path)
        path, query = unquote(url.path), {key: value for key, [value] in parse_qs(url.query).items()}
        resolve = f"/datasets/{REPO}/resolve/main/"
        with suppress(ConnectionError):
            if path == f"/api/datasets/{REPO}/tree/main" and query.get("recursive") == "true":
                self._list_as_hugging_face(int(query.get("cursor", 0)))
            elif path == f"/api/v1/datasets/{REPO}/repo/tree" and query.get("Recursive") == "True":
                self._list_as_modelscope(query)
            elif path.startswith(resolve):
                self._send(302, b"", Location=f"/cdn/{quote(path.removeprefix(resolve))}")
            elif path == f"/api/v1/datasets/{REPO}/repo" and query["Revision"] == "master":
                self._send_file(query["FilePath"])
            elif path.startswith("/cdn/"):
                self._send_file(path.removeprefix("/cdn/"))
            elif path.startswith("/portal/"):
                self._send(200, b"<html>Sign in to use this network</html>")
            else:
                self._send(404, b"{}")

    def _list_as_hugging_face(self, start):
        entries = [{"type": "directory", "path": "tasks", "size": 0, "oid": "0" * 40}]
        for name, content in self.server.files.items():
            blob = hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()
            is_large = name.endswith((".png", ".mp4", ".zip"))
            hashes = {"oid": "1" * 40, "lfs": {"oid": sha256(content)}} if is_large else {"oid": blob}
            entries.append({"type": "file", "path": name, "size": len(content)} | hashes)
        end = start + _PAGE_SIZE
        link = f'<{self.server.address}/api/datasets/{REPO}/tree/main?recursive=true&cursor={end}>; rel="next"'
        self._send(200, json.dumps(entries[start:end]).encode(), **({"Link": link} if end < len(entries) else {}))

    def _list_as_modelscope(self, query):
        entries = [{"Type": "tree", "Path": "bw_0001", "Size": 0, "Sha256": ""}] + [
            {"Type": "blob", "Path": name, "Size": len(content), "Sha256": sha256(content)}
            for name, content in self.server.files.items()
        ]
        start = (int(query["PageNumber"]) - 1) * _PAGE_SIZE
        page = {"Code": 200, "Data": {"Files": entries[start : start + _PAGE_SIZE] or None}}
        if query["Revision"] != "master":
            page = {"Code": 10020101002, "Message": "no such revision", "Data": None}
        self._send(200, json.dumps(page).encode())

    def _send_file(self, name):
        hub, asked = self.server, self.headers.get("Range")
        hub.served.append((name, asked))
        fault = hub.faults[name].pop(0) if hub.faults[name] else None
        if isinstance(fault, int):
            self._send(fault, b"")
            return
        content = hub.files[name][::-1] if fault == "garble" else hub.files[name]
        start = int(asked.removeprefix("bytes=").rstrip("-")) if asked and fault != "ignore range" else 0
        headers = {"Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}"} if start else {}
        body = content[start:]
        self._send(206 if start else 200, body, len(body) // 2 if fault in ("cut", "stall") else None, **headers)
        if fault == "stall":
            hub.closing.wait()

    def _send(self, status, body, stop_at=None, **headers):
        self.send_response(status)
        for key, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(key, str(value))
        self.end_headers()
        self.wfile.write(body[:stop_at])
