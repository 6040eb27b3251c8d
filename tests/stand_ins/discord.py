"""As much of Discord's webhooks as Abilgen uses, on loopback."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cr3t-t0ken_" * 5
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
ANOTHER_WEBHOOK = f"https://discord.com/api/webhooks/876543210987654321/{TOKEN}"

_PATH = re.compile(
    r"/api(?:/v(?P<version>\d+))?/webhooks/(?P<webhook>\d+)/[^/]+(?:/messages/(?P<message>\d+))?"
)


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

        # A post reopens an archived thread, unless it is also locked.
        self.is_archived = self.is_locked = False

        # The webhook and thread of each message. No other can edit it.
        self.senders = {}

        # A request takes effect even if its answer is held back, or lost on the way.
        self.answers_to_lose = 0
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
        address = urlsplit(request.path)
        path = _PATH.fullmatch(address.path)

        if self.refusals:
            status, body, headers = self.refusals.pop(0)

            # An address with no version gets v6, which counts in milliseconds.
            if status == 429 and int(path["version"] or 6) < 8:
                body = body | {"retry_after": body["retry_after"] * 1000}

            return status, body, headers

        assert len(request.body["content"].encode("utf-16-le")) <= 4000

        is_edit = request.method == "PATCH"
        key = path["message"] if is_edit else str(len(self.received))
        sender = path["webhook"], parse_qs(address.query).get("thread_id")

        if is_edit and (key not in self.messages or self.senders[key] != sender):
            return 404, {"message": "Unknown Message", "code": 10008}, {}

        if self.is_archived and (is_edit or self.is_locked):
            return 400, {"message": "Thread is archived", "code": 50083}, {}

        self.is_archived = False
        self.messages[key], self.senders[key] = request.body["content"], sender

        return 200, {"id": key}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answer(Received(self.command, self.path, self.headers, sent))
        self.server.is_answering.wait()

        if self.server.answers_to_lose:
            self.server.answers_to_lose -= 1
            return

        with suppress(ConnectionError):
            self.reply(*answer)

    def reply(self, status, body, headers):
        self.send_response(status)

        for header in headers.items():
            self.send_header(*header)

        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_PATCH = do_POST

    def log_message(self, *arguments):
        pass
