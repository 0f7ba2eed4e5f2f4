"""Notifications from end to end: Firefox's own subscribing and decrypting, and the real worker."""

import pytest

from tests.engines.firefox import firefox
from tests.support.push_service import FirefoxLink, PushService
from tests.support.waiting import until

REGISTRATION = "navigator.serviceWorker.ready"
TITLES = f"""{REGISTRATION}.then((registration) => registration.getNotifications())
    .then((shown) => shown.map(({{ title }}) => title))"""


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def link(service):
    with FirefoxLink(service) as running:
        yield running


@pytest.fixture
def server(new_server, service):
    return new_server(rig={"push": {"service": service.url, "grace": 0.2, "timeout": 30}})


@pytest.fixture
def ana(link, tmp_path):
    with firefox(tmp_path, link.preferences) as page:
        yield page


@pytest.fixture
def code(ana, server):
    """The code of Ana's game, in whose lobby she has turned notifications on."""
    code = ana.host(server.url, "Ana")
    ana.click("#tell-me")
    ana.expect("#push-status", "textContent.includes('will be told')", True)
    return code


def stored_endpoints(server):
    with server.sqlite() as database:
        return [row[0] for row in database.execute("SELECT endpoint FROM game_subscription")]


def expect_renewal(server, link):
    until(lambda: len(link.mailboxes) == 2, "a new subscription")
    until(lambda: link.mailboxes[1].endpoint in stored_endpoints(server), "the server to store it")


def test_a_subscription_that_got_410_is_replaced_on_the_next_visit(server, link, ana, code, visit):
    ana.goto("about:blank")
    link.mailboxes[0].has_expired = True
    ben = visit(server.url)
    ben.join(code)
    until(lambda: not stored_endpoints(server), "the 410")

    ana.goto(f"{server.url}/g/{code}/")
    expect_renewal(server, link)
    assert stored_endpoints(server) == [link.mailboxes[1].endpoint]
    ana.expect("#toggle-push", "textContent", "Turn notifications off")

    server.script((1, 2), (1, 2))
    ana.roll()
    socket = ben.open(code)
    socket.reach(1)
    ana.goto(f"{server.url}/dice/")
    socket.roll()
    until(lambda: ana.evaluate(TITLES) == ["It's your turn!"], "the notification")
    assert len(link.mailboxes) == 2


def test_a_dropped_subscription_is_replaced_with_no_page_open(server, link, ana, code, visit):
    ana.goto("about:blank")
    link.forget_the_browser()
    expect_renewal(server, link)

    visit(server.url).join(code)
    ana.goto(f"{server.url}/dice/")
    until(lambda: ana.evaluate(TITLES) == ["A friend has joined. You start!"], "the notification")
