"""A line between a client and a server on loopback, which a test can cut or let go silent."""

import socket
from contextlib import suppress
from threading import Event, Thread


class Relay:
    def __init__(self, port):
        self._server_port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._ends = []
        self._silent = set()
        self._delays = {}
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.is_up = True
        self.bytes_carried = {"up": 0, "down": 0}
        Thread(target=self._accept, daemon=True).start()

    def go_silent(self, directions=("up", "down")):
        """The connections so far swallow everything, and look open to both sides."""
        self._silent |= {(end, direction) for end in self._ends for direction in directions}

    def delay(self, request):
        """Hold back requests that begin so. Return two events: one has arrived, and let it go."""
        self._delays[request.encode()] = arrived, released = Event(), Event()
        return arrived, released

    def cut(self):
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._ends.append(self._listener)
        self.cut()
        for _, released in self._delays.values():
            released.set()
        for end in self._ends:
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if not self.is_up:
                    client.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._ends += [client, server]
                for ends in [(client, server, "up"), (server, client, "down")]:
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, direction):
        with suppress(OSError):
            while data := source.recv(65536):
                for request, (arrived, released) in self._delays.copy().items():
                    if data.startswith(request):
                        arrived.set()
                        released.wait()
                if (source, direction) not in self._silent:
                    self.bytes_carried[direction] += len(data)
                    sink.sendall(data)
            if (source, direction) not in self._silent:
                sink.shutdown(socket.SHUT_WR)
