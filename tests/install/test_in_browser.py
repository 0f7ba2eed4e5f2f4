"""The real service worker in Chromium. Only `PushManager` is replaced: it would call Google."""

import json

import pytest
from playwright.sync_api import expect

from tests.offline.support import wait_for_kept
from tests.support.chromium import FLAGS, chromium, invite, join, press, switch_language
from tests.support.programs import require
from tests.support.push_service import PushService
from tests.support.waiting import until

PUSH_MANAGER = """
const subscription = (key) => key && {
  options: { applicationServerKey: new Uint8Array(JSON.parse(key)).buffer },
  toJSON: () => ({ endpoint: FIELDS.endpoint, keys: { p256dh: FIELDS.p256dh, auth: FIELDS.auth } }),
  unsubscribe: async () => localStorage.removeItem("made"),
};
PushManager.prototype.getSubscription = async () => subscription(localStorage.getItem("made"));
PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
  subscription((localStorage.made = JSON.stringify([...applicationServerKey])));
"""
IGNORE_TAG = """() => {
  const { prototype } = ServiceWorkerRegistration;
  const show = prototype.showNotification;
  prototype.showNotification = (title, { tag, renotify, ...options }) =>
    show.call(registration, title, options);
}"""
RETURN_TO_THE_TAB = "document.dispatchEvent(new Event('visibilitychange'))"
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data.url])"""


@pytest.fixture(scope="module")
def browser():
    """The full Chromium, because its headless shell can neither install nor notify."""
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def pushing(new_server, service):
    return new_server(rig={"push": {"service": service.url, "grace": 0.2, "timeout": 30}})


@pytest.fixture
def subscriber(new_page):
    def make(fields, **options):
        page = new_page(permissions=["notifications"], **options)
        page.context.add_init_script(f"{{ const FIELDS = {json.dumps(fields)}; {PUSH_MANAGER} }}")
        return page

    return make


def wait_for_worker(page):
    active = """async () => (await navigator.serviceWorker.ready).active.state"""
    until(lambda: page.evaluate(active) == "activated", "the worker")


def deliver(page, origin, data):
    """Deliver a push to the worker, and return the notifications that are then on show.

    We wait for the worker, because Chromium loses a notification that is listed while it appears.
    """
    worker = page.context.service_workers[-1]
    worker.evaluate("""() => { self.isShown = false;
      const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
      registration.showNotification = (...all) => show(...all).then(() => isShown = true);
    }""")
    session, found = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"])
    )
    session.send("ServiceWorker.enable")
    until(lambda: page.evaluate("0") or found, "the registration")
    push = {"origin": origin, "registrationId": found[0]["registrationId"], "data": data}
    session.send("ServiceWorker.deliverPushMessage", push)
    until(lambda: worker.evaluate("isShown"), "the push")
    return page.evaluate(SHOWN)


def languages(server):
    with server.sqlite() as database:
        return [row[0] for row in database.execute("SELECT language FROM game_subscription")]


def test_from_a_tap_in_the_lobby_to_a_notification_and_off_again(
    pushing, service, subscriber, new_page
):
    mailbox = service.mailbox()
    ana = subscriber(mailbox.fields)
    link = invite(ana, pushing.url, "Ana")
    expect(ana.locator("#tell-me")).to_be_visible()
    assert languages(pushing) == []
    ana.click("#tell-me")
    expect(ana.locator("#push-status")).to_contain_text("will be told")
    expect(ana.locator("#tell-me")).to_be_hidden()
    assert languages(pushing) == ["en"]

    ana.goto(pushing.url)
    switch_language(ana, "es")
    until(lambda: ana.wait_for_timeout(10) or languages(pushing) == ["es"], "the new language")
    wait_for_worker(ana)
    join(new_page(), link, "<b>Ben")
    message = mailbox.wait_for(1).message
    path = link.removeprefix(pushing.url)
    title, body = "Alguien se ha unido. ¡Empiezas tú!", "Tu partida con \u2068<b>Ben\u2069"
    assert deliver(ana, pushing.url, json.dumps(message)) == [[title, body, path]]
    newer = json.dumps(message | {"title": "¡Te toca!"})
    assert deliver(ana, pushing.url, newer) == [["¡Te toca!", body, path]]

    ana.goto(link)
    until(lambda: ana.evaluate(SHOWN) == [], "the notification to go")
    ana.click("#open-menu")
    expect(ana.locator("#toggle-push")).to_have_text("Desactivar los avisos")
    ana.click("#toggle-push")
    expect(ana.locator("#push-status")).to_have_text("Los avisos están desactivados.")
    assert (languages(pushing), ana.evaluate("localStorage.made")) == ([], None)


def test_a_tap_brings_up_the_game_or_opens_it(server, new_page):
    page = new_page(permissions=["notifications"])
    link = invite(page, server.url)
    wait_for_worker(page)
    # Chromium lets a worker do either only after a real tap, which no test can make.
    tap = """async (url) => {
      const done = new Promise((resolve) => {
        WindowClient.prototype.focus = async function () { resolve(["focus", this.url]) };
        clients.openWindow = async (address) => resolve(["open", address]);
      });
      const details = { notification: { data: { url }, close() {} }, waitUntil() {} };
      dispatchEvent(Object.assign(new Event("notificationclick"), details));
      return done;
    }"""
    (worker,) = page.context.service_workers
    assert worker.evaluate(tap, link.removeprefix(server.url)) == ["focus", link]
    assert worker.evaluate(tap, "/g/OTHER/") == ["open", "/g/OTHER/"]

    assert deliver(page, server.url, "not a message") == [["Snakes and Ladders", "", "/"]]


@pytest.mark.parametrize("ignores_tag", [False, True], ids=["as Chromium", "as Safari"])
def test_a_notification_replaces_the_last_one_of_its_series(server, new_page, ignores_tag):
    page = new_page(permissions=["notifications"])
    page.goto(server.url)
    wait_for_worker(page)
    if ignores_tag:
        page.context.service_workers[0].evaluate(IGNORE_TAG)
    deliver(page, server.url, json.dumps({"title": "Another series", "tag": "B"}))
    for title in ("First", "Second", "Third"):
        shown = deliver(page, server.url, json.dumps({"title": title, "tag": "A"}))
        assert sorted(one[0] for one in shown) == ["Another series", title]


def test_a_refusal_is_explained_and_leaves_it_off(server, service, subscriber):
    page = subscriber(service.mailbox().fields, locale="es")  # The service is not allowed here.
    invite(page, server.url)
    page.click("#tell-me")
    expect(page.locator("#push-status")).to_contain_text("no puede enviar avisos a este navegador")
    expect(page.locator("#tell-me")).to_be_visible()
    assert page.evaluate("localStorage.made") is None

    page.evaluate("() => { Notification.requestPermission = async () => 'denied' }")
    page.click("#tell-me")
    expect(page.locator("#push-status")).to_contain_text("bloqueados")


def test_a_subscription_made_with_an_old_key_is_made_again(pushing, service, subscriber):
    page = subscriber(service.mailbox().fields)
    invite(page, pushing.url)
    page.evaluate("localStorage.made = '[4, 1]'")
    page.reload()
    until(lambda: page.wait_for_timeout(10) or languages(pushing), "the subscription")
    assert len(json.loads(page.evaluate("localStorage.made"))) == 65


def test_a_lost_subscription_is_renewed_or_else_the_player_is_told(pushing, service, subscriber):
    page = subscriber(service.mailbox().fields)
    invite(page, pushing.url)
    page.click("#tell-me")
    expect(page.locator("#tell-me")).to_be_hidden()

    page.evaluate("localStorage.removeItem('made')")  # The browser drops it, and fires no event.
    page.reload()
    page.wait_for_function("() => localStorage.made")
    expect(page.locator("#toggle-push")).to_have_text("Turn notifications off")

    page.evaluate("""() => {
      localStorage.removeItem("made");
      PushManager.prototype.subscribe = () => Promise.reject(new Error("No push service"));
    }""")
    for _ in range(2):
        page.evaluate(RETURN_TO_THE_TAB)
        expect(page.locator("#push-stopped")).to_contain_text("Notifications have stopped")
    expect(page.locator("#tell-me")).to_be_visible()

    page.reload()  # The push service is back.
    expect(page.locator("#toggle-push")).to_have_text("Turn notifications off")
    page.click("#open-menu")
    page.click("#toggle-push")
    expect(page.locator("#push-status")).to_have_text("Notifications are off.")
    page.reload()
    expect(page.locator("#tell-me")).to_be_visible()
    expect(page.locator("#push-stopped")).to_have_count(0)
    assert page.evaluate("localStorage.made") is None


def test_plain_http_gets_no_offer_and_downloads_nothing_for_one(server, new_page):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    invite(page, server.url.replace("127.0.0.1", "game.test"))
    page.wait_for_load_state("networkidle")
    expect(page.locator("#tell-me")).to_be_hidden()
    expect(page.locator("#push")).to_have_count(0)
    words = ("install", "push", "worker", "manifest", ".png")
    assert [url for url in asked if any(word in url for word in words)] == []


def test_with_no_server_the_offline_page_shows_in_the_players_language(new_server, new_page):
    server = new_server()
    page, spanish = new_page(), new_page(locale="es-MX")
    link = invite(page, server.url)
    spanish.goto(link)
    for one in (page, spanish):
        wait_for_worker(one)
        one.reload()
    server.stop()
    spanish.reload()
    expect(spanish).to_have_title("No podemos conectar con el juego · Serpientes y Escaleras")
    assert page.goto(link).status == 503
    expect(page.locator("h1")).to_have_text("We can't reach the game")
    expect(page.locator("#retry")).to_have_css("min-height", "48px")
    expect(page.locator("#play-offline")).to_have_count(0)  # Nobody has rolled yet.

    with page.expect_navigation():
        page.click("#retry")
    expect(page.locator("h1")).to_have_text("We can't reach the game")

    server.start()
    expect(page.locator("#invite-link")).to_have_value(link)
    page.goto(server.url)
    switch_language(page, "es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    wait_for_kept(page, "offline.es.json")
    server.stop()
    page.goto(link)
    expect(page.locator("h1")).to_have_text("No podemos conectar con el juego")
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_a_form_sent_in_an_outage_is_never_lost_and_never_sent_twice(new_server, new_page):
    server, page = new_server(), new_page()
    page.goto(f"{server.url}/new/")
    wait_for_worker(page)
    page.locator("#one-by-one").evaluate("(details) => { details.open = true }")
    page.check("#seats-4")
    page.fill("#name", "Zoë")
    server.stop()
    page.click("#new-game")
    expect(page.locator("main")).to_contain_text("what you typed is still there")
    page.click("#back")  # The server is still down.
    page.wait_for_url("**/new/")

    server.start()
    expect(page.locator("#name")).to_have_value("Zoë")
    expect(page.locator("#seats-4")).to_be_checked()
    press(page, "#new-game")
    page.wait_for_url("**/g/*/")
    with server.sqlite() as database:
        assert database.execute("SELECT name FROM game_player").fetchall() == [("Zoë",)]


def test_the_sites_own_503_page_still_shows(new_server, new_page):
    server, page = new_server(), new_page()
    page.goto(server.url)
    wait_for_worker(page)
    with server.sqlite() as database:
        database.execute("BEGIN IMMEDIATE")
        with page.expect_response("**/games/") as answer:
            page.click("#new-game")
        expect(page.locator("h1")).to_have_text("The game is taking a short break")
        assert (answer.value.status, answer.value.from_service_worker) == (503, True)
        assert page.goto(f"{server.url}/healthz").json()["database"] is False


def test_chromium_finds_it_installable(server, browser, tmp_path):
    """This uses a profile on disk, because nothing can be installed from a private window."""
    path = require("chromium", "chromium", "chromium-browser", "google-chrome")
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=path, args=FLAGS, locale="es") as context:
        page = context.new_page()
        page.goto(server.url)
        session = context.new_cdp_session(page)
        manifest = session.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert json.loads(manifest["data"])["name"] == "Serpientes y Escaleras"
        assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
