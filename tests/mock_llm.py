"""An OpenAI-compatible server on loopback, whose replies a test scripts.

The shapes of its replies and errors are those of OpenAI's API and of llama.cpp.
"""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest
from helpers import document, texts

from regbench.errors import InputError

MODEL = "tiny-model"
KEY = "sk-test-4f9d2c7b1e8a6035"


def texts_about(count, verb="left"):
    return [
        document(f"[Ada_{n}:s] {verb} . [Ada_{n}:s:She] stayed .", f"{verb}{n}")
        for n in range(count)
    ]


def failure(system, documents):
    """The message with which a row stops."""
    with pytest.raises(InputError) as caught:
        texts(system, *documents)
    return str(caught.value)


class Response(NamedTuple):
    status: int  # 0 drops the connection
    body: object
    headers: tuple = ()


def completion(content, finish_reason="stop", refusal=None, model=MODEL, prompt_tokens=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 10}
    head = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": model}
    return Response(200, head | {"choices": [choice], "usage": usage})


def error(status, message, code=None, kind="invalid_request_error", param=None, headers=()):
    body = {"error": {"message": message, "type": kind, "param": param, "code": code}}
    return Response(status, body, tuple(dict(headers).items()))


def question(body):
    return body["messages"][-1]["content"]


def tokens(body):
    return sum(len(re.findall(r"\w+|\S", m["content"])) + 4 for m in body["messages"])


def fill(body):
    """The label at an entity's first gap, and "she" after that, or a gap's first choice."""
    answer, seen = {}, set()
    for number, label in re.findall(r"\[(\d+): ([^]]*)\]", question(body)):
        answer[number] = "she" if label in seen else label
        seen.add(label)
    for numbers, choices in re.findall(r"Choices for ([\d, ]+): (.*)", question(body)):
        answer |= dict.fromkeys(numbers.split(", "), json.loads(choices)[0])
    return completion(json.dumps(answer), model=body["model"], prompt_tokens=tokens(body))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.headers.append(dict(self.headers))
        self._respond(Response(200, {"data": [{"id": name} for name in self.server.models]}))

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.requests.append(body)
            server.headers.append(dict(self.headers))
            server.times.append(time.monotonic())
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
            number = len(server.requests)
        response = Response(404, "Not Found")
        if self.path == "/v1/chat/completions":
            response = server.script(number, body) or fill(body)
        with server.lock:
            server.in_flight -= 1
        self._respond(response)

    def _respond(self, response):
        if response.status:
            is_text = isinstance(response.body, str)
            data = (response.body if is_text else json.dumps(response.body)).encode()
            self.send_response(response.status)
            self.send_header("Content-Type", "text/html" if is_text else "application/json")
            for name, value in (*response.headers, ("Content-Length", len(data))):
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class MockServer(ThreadingHTTPServer):
    """`script(number, body)` gives a request's response, or nothing for a good answer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script = lambda number, body: None
        self.models = [MODEL]
        self.requests, self.headers, self.times = [], [], []
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Condition()

    def gather(self, count):
        """Hold a request until so many have been in flight at once."""
        with self.lock:
            self.lock.notify_all()
            assert self.lock.wait_for(lambda: self.most_in_flight >= count, 20)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.002], daemon=True).start()
        return self

    def __exit__(self, *arguments):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that was killed is no fault of the server."""
