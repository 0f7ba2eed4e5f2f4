"""The service worker's offline page, in the engines that tests/browser does not cover."""

from contextlib import closing

import pytest

from tests.engines.firefox import firefox
from tests.engines.webkit import webkit
from tests.support.programs import Caddy, Nginx
from tests.support.relay import Relay
from tests.support.waiting import until

OFFLINE = "We can't reach the game"
WORKER_STATE = "navigator.serviceWorker.ready.then(({ active }) => active.state)"


def wait_for_worker(page):
    until(lambda: page.evaluate("document.readyState") == "complete", "the page")
    until(lambda: page.evaluate(WORKER_STATE) == "activated", "the worker")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_page_and_a_form_come_back_by_themselves_after_an_outage(engine, server, tmp_path):
    with closing(Relay(server.port)) as line, engine(tmp_path) as ana:

        def go_offline():
            line.is_up = False
            line.cut()

        code = ana.host(line.url, "Ana")
        wait_for_worker(ana)
        ana.goto(f"{line.url}/dice/")
        go_offline()
        ana.goto(f"{line.url}/g/{code}/#kept")
        ana.expect("h1", "textContent", OFFLINE)
        line.is_up = True
        ana.expect("body", "dataset.code", code)
        assert ana.evaluate("location.hash") == "#kept"

        ana.goto(line.url)
        ana.type("#name", "bel")
        typed = ana.read("#name", "value")
        go_offline()
        ana.click("#new-game")
        ana.expect("h1", "textContent", OFFLINE)
        line.is_up = True
        ana.expect("#name", "value", typed)
        ana.click("#new-game")
        assert code not in until(lambda: ana.read("#invite-link", "value"), "the invitation")


def test_leaving_a_half_loaded_game_is_not_undone_by_a_reload(server, tmp_path):
    """Firefox fails a page's downloads as soon as the player begins to leave it."""
    with closing(Relay(server.port)) as line, firefox(tmp_path) as ana:
        script_is_asked_for, _ = line.delay("GET /static/dist/play.")
        _, next_page_comes = line.delay("GET /dice/")
        ana.host(line.url, "Ana")
        until(script_is_asked_for.is_set, "the board's script")
        ana.evaluate("location.assign('/dice/')")
        until(lambda: ana.evaluate("sessionStorage.reloaded"), "the page to want a reload")
        next_page_comes.set()
        until(lambda: ana.evaluate("location.pathname") == "/dice/", "the next page")


@pytest.mark.parametrize("proxy_class", [Nginx, Caddy])
def test_it_replaces_a_proxys_502(proxy_class, new_server, tmp_path):
    server, proxy = new_server(), proxy_class()
    proxy.upstream_port = server.port
    with proxy, firefox(tmp_path) as ana:
        code = ana.host(proxy.url, "Ana")
        wait_for_worker(ana)
        server.stop()
        ana.goto(f"{proxy.url}/g/{code}/")
        assert ana.read("h1", "textContent") == OFFLINE
        server.start()
        ana.expect("body", "dataset.code", code)


def test_webkit_keeps_the_fields_that_it_empties_on_going_back(server, tmp_path):
    """WebKit resets fields with autocomplete="off" when it brings their page back from memory."""
    with closing(Relay(server.port)) as line, webkit(tmp_path) as ana:
        ana.goto(f"{line.url}/dice/")
        wait_for_worker(ana)
        ana.goto(line.url)
        ana.type(".find [name=code]", "R7YH")
        line.is_up = False
        line.cut()
        ana.click(".find button")
        ana.click("#back")
        ana.expect(".find", "tagName", "FORM")
        ana.evaluate("new Promise((resolve) => setTimeout(resolve))")  # The reset is a queued task.
        ana.expect(".find [name=code]", "value", "R7YH")
