"""As much of Discord's webhooks as Abilgen uses, on loopback."""

import json
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

TOKEN = "s3cr3t-t0ken_" * 5
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"


@dataclass
class Received:
    method: str
    path: str
    headers: object
    body: dict


class Discord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)

        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.received, self.messages = [], {}

        # Each is a status, a body and headers, to answer with in place of the usual.
        self.refusals = []
        self.is_answering = Event()
        self.is_answering.set()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

        return self

    def __exit__(self, *exception):
        self.is_answering.set()
        self.shutdown()
        self.server_close()

    def answer(self, request):
        self.received.append(request)
        self.is_answering.wait()

        if self.refusals:
            return self.refusals.pop(0)

        assert len(request.body["content"].encode("utf-16-le")) <= 4000

        path = request.path.partition("?")[0]
        key = path.rpartition("/")[2] if request.method == "PATCH" else str(len(self.received))

        if request.method == "PATCH" and key not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}, {}

        self.messages[key] = request.body["content"]

        return 200, {"id": key}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, body, headers = self.server.answer(
            Received(self.command, self.path, self.headers, sent)
        )

        self.send_response(status)

        for header in headers.items():
            self.send_header(*header)

        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_PATCH = do_POST

    def log_message(self, *arguments):
        pass
