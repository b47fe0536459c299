import json
from contextlib import contextmanager

from websockets.sync.client import connect


class Line:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def next(self, kind, where=lambda message: True):
        while True:
            self.heard.append(self.socket.recv(timeout=30))
            message = json.loads(self.heard[-1])
            if message["type"] == kind and where(message):
                return message

    def say(self, **frame):
        self.socket.send(json.dumps(frame))


@contextmanager
def listening(seat, after=None, **options):
    with connect(seat.socket_url, proxy=None, close_timeout=0.2, **options) as socket:
        line = Line(socket)
        line.say(token=seat.token, after=after)
        yield line
