"""The scripted server itself."""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

from pydantic import BaseModel

from tests.scripted_model.calls import Call, Failure, Thinks, Use
from tests.scripted_model.conformance import faults_in
from tests.scripted_model.nonsense import made_up
from tests.scripted_model.protocols import EVENTS, HTTP_ERRORS

PATHS = {"/v1/messages": "anthropic", "/v1/chat/completions": "openai"}


class ScriptedModel:
    """A reply is a dict, a pydantic model, raw text, a `Failure`, or a function from the `Call` to any of those."""

    def __init__(self, latency=0.0, settings=None):
        self.latency = latency
        self.retry_after = 0
        self.default = made_up
        self.calls = []
        self.faults = []
        self.most_at_once = 0
        self._settings = settings
        self._at_once = 0
        self._queued = deque()
        self._by_step = {}
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def queue(self, *replies):
        self._queued.extend(replies)

    def on(self, step, *replies):
        """The step's calls get these in turn, and the last one from then on."""
        self._by_step[step] = deque(replies)

    def calls_of(self, step):
        return [call for call in self.calls if call.step == step]

    def settings_for(self, engine):
        return {
            "ENGINE": engine,
            "ANTHROPIC_API_KEY": "scripted" if engine == "anthropic" else "",
            "MODEL_BASE_URL": self.url if engine == "anthropic" else f"{self.url}/v1",
            "ANALYSIS_MODEL": "strong-model",
            "QUICK_MODEL": "quick-model",
        }

    def environment(self, engine="anthropic"):
        """The same, for a process of its own."""
        values = self.settings_for(engine)
        return {name if name == "ANTHROPIC_API_KEY" else f"HANDOVER_{name}": values[name] for name in values}

    def speak(self, engine):
        for name, value in self.settings_for(engine).items():
            setattr(self._settings, name, value)

    def reply_to(self, call):
        with self._lock:
            self.calls.append(call)
            self.faults += [f"{call.step}: {fault}" for fault in faults_in(call)]
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            replies = self._by_step.get(call.step) or deque([self.default])
            reply = self._queued.popleft() if self._queued else replies.popleft() if len(replies) > 1 else replies[0]
        try:
            time.sleep(self.latency)
            return reply(call) if callable(reply) else reply
        except Exception as error:
            self.faults.append(f"{call.step}: the scripted reply raised {error!r}")
            return Failure.REFUSED
        finally:
            with self._lock:
                self._at_once -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path not in PATHS:
            self._refuse(404, "not_found_error", "Not found")
            return
        call = Call(PATHS[self.path], self.headers.get("x-handover-step", ""), body)
        call.key = self.headers.get("x-api-key") or self.headers.get("authorization", "").removeprefix("Bearer ")
        reply = self.server.model.reply_to(call)
        with suppress(ConnectionError):
            if isinstance(reply, Failure) and reply in HTTP_ERRORS:
                self._refuse(*HTTP_ERRORS[reply])
            elif isinstance(reply, Failure):
                self._stream(call, made_up(call), reply)
            elif isinstance(reply, Thinks):
                self._think(call, reply)
            elif isinstance(reply, Use | list):
                self._stream(call, "", None, reply if isinstance(reply, list) else [reply])
            else:
                self._stream(call, reply.model_dump(mode="json") if isinstance(reply, BaseModel) else reply, None)

    def _refuse(self, status, kind, message):
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("retry-after", str(self.server.model.retry_after))
        self.end_headers()
        self.wfile.write(json.dumps({"type": "error", "error": {"type": kind, "message": message}}).encode())

    def _think(self, call, thinks):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(islice(EVENTS[call.protocol](call, "", None), 2)).encode())
        try:
            for _ in range(int(thinks.seconds / 0.05)):
                time.sleep(0.05)
                self.wfile.write(b'event: ping\ndata: {"type": "ping"}\n\n')
        except ConnectionError:
            thinks.hung_up = True

    def _stream(self, call, reply, failure, uses=()):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        if failure is Failure.CONNECTION_LOST:
            self.send_header("content-length", "1000000")
        self.end_headers()
        for event in EVENTS[call.protocol](call, reply if isinstance(reply, str) else json.dumps(reply), failure, uses):
            self.wfile.write(event.encode())

    def log_message(self, *_):
        pass
