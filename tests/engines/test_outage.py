"""Firefox delays a new socket by up to a minute after failed ones, so the page must fail few."""

from contextlib import closing

from tests.engines.firefox import firefox
from tests.support.relay import Relay
from tests.support.waiting import until

RETRIES = 5
COUNT_ATTEMPTS = """() => {
    window.attempts = { sockets: 0, fetches: 0 };
    window.WebSocket = new Proxy(WebSocket, {
        construct: (target, given) => (attempts.sockets++, new target(...given)),
    });
    window.fetch = new Proxy(fetch, {
        apply: (target, _, given) => (attempts.fetches++, target(...given)),
    });
}"""


def test_an_outage_costs_at_most_one_failed_socket(watched_server, visit, tmp_path):
    server = watched_server
    server.script((3, 4), (6, 2))
    with closing(Relay(server.port)) as line, firefox(tmp_path) as ana:
        ana.preload(COUNT_ATTEMPTS)
        code = ana.host(line.url, "Ana")
        ben = visit(server.url)
        ben.join(code, name="Ben")
        ana.roll()
        ana.expect_squares(14, 0)
        assert ana.evaluate("attempts.sockets") > 0

        ana.evaluate("attempts = { sockets: 0, fetches: 0 }")
        line.is_up = False
        line.cut()
        ben.open(code).roll()
        until(lambda: sum(ana.evaluate("attempts").values()) >= RETRIES, "the retries", 90)
        assert ana.evaluate("attempts.sockets") <= 1

        line.is_up = True
        ana.expect_squares(14, 31)
        ana.expect_roll()
        assert ana.errors() == []
