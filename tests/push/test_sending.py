"""The sender, run one pass at a time against a fake push service, with a clock that tests move."""

import re
import time
from datetime import timedelta

import pytest
from django import db
from django.utils import timezone
from django.utils.http import http_date

from game.common.errors import RefusedError
from game.core.rules import Rules
from game.models import Game
from game.play.live.presence import Presence
from game.play.services import absence, deletion, seating, series
from game.play.signals import Occasion, players_wanted
from game.push import delivery, endpoints, keys, outbox, subscriptions
from game.push.models import Notice, Subscription
from game.push.sender import POSTS_PER_SERVICE, Sender
from tests.classes.room import Room
from tests.support.games import SHORTEST
from tests.support.push_service import HANG, HANG_UP, PushService, Reply
from tests.support.stored import new_game, read, started, throw
from tests.support.waiting import until

pytestmark = pytest.mark.django_db

DAY = 86_400


class Site:
    """A sender without its thread, and the clock and presence that it sees."""

    def __init__(self, service):
        self.service = service
        self.now = timezone.now()
        self.in_view = {}
        self.sender = Sender(delivery.deliver, self.presence)

    def presence(self, game):
        return Presence([], self.in_view.get(game.code, []))

    def subscribe(self, browser, language="en", service=None):
        mailbox = (service or self.service).mailbox()
        subscriptions.subscribe(browser=browser, language=language, site="a.test", **mailbox.fields)
        return mailbox

    def notify(self, game, *seats, occasion=Occasion.TURN):
        self.sender.on_players_wanted(game.code, seats, occasion)
        self.sender.flush()

    def begin_after(self, seconds):
        self.sender.flush()
        self.now += timedelta(seconds=seconds)
        self.sender.run_once()

    def after(self, seconds=5):
        """Move the clock on, send every notice that is now due, and wait for the results."""
        self.begin_after(seconds)
        until(lambda: self.sender.flush() or not self.sender._in_flight.total(), "the answers")


@pytest.fixture
def site(service, monkeypatch):
    site = Site(service)
    monkeypatch.setattr(endpoints, "SERVICES", {"fake": re.escape(service.url)})
    monkeypatch.setattr(timezone, "now", lambda: site.now)
    players_wanted.connect(site.sender.on_players_wanted)
    yield site
    players_wanted.disconnect(site.sender.on_players_wanted)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def game(site):
    return started()


@pytest.fixture
def ana(site, game):
    """Ana's mailbox. It is her turn, and a notice that says so is in the outbox."""
    mailbox = site.subscribe("ana")
    site.notify(game, 1)
    return mailbox


def test_a_push_is_encrypted_signed_and_sent_once_after_a_delay(site, game, ana):
    site.after(2)
    assert ana.pushes == []
    site.after(1)
    site.after(600)
    ((message, headers, key, claims),) = ana.pushes
    assert message == {
        "title": "It's your turn!",
        "body": "Your game with \u2068Ben\u2069",
        "url": f"/g/{game.code}/",
        "tag": game.series,
        "lang": "en",
    }
    assert (key, claims["aud"]) == (keys.public_key(), site.service.url)
    assert claims["sub"] == "https://a.test"
    assert 0 < claims["exp"] - time.time() < DAY
    assert (headers["TTL"], headers["Content-Encoding"]) == (str(DAY), "aes128gcm")
    assert re.fullmatch(r"[\w-]{32}", headers["Topic"])
    assert game.code not in str(headers)
    assert not Notice.objects.exists()


@pytest.mark.parametrize(
    ("seats", "title"), [(2, "Alguien se ha unido. ¡Empiezas tú!"), (6, "¡Alguien se ha unido!")]
)
def test_a_host_hears_once_that_somebody_has_joined(site, committed, seats, title):
    game = new_game(browser="ana", rules=Rules(seats=seats))
    ana = site.subscribe("ana", "es")
    with committed():
        seating.take_seat(game=read(game), browser="ben")
    ben = site.subscribe("ben")
    site.after()
    assert (ana.titles, ben.titles) == ([title], [])
    assert ana.pushes[0].message["body"] == "Tu partida con \u2068Jugador 2\u2069"


def test_a_rematch_notifies_the_other_players_who_are_not_looking(site, committed):
    game = new_game(browser="1", name="🐍" * 40, rules=Rules(seats=6))
    for browser in "23456":
        seating.take_seat(game=read(game), browser=browser, name="🐍" * 40)
    boxes = [site.subscribe(browser) for browser in "123456"]
    with committed():
        code = series.play_again(game=throw(game, *SHORTEST), browser="3")
    site.in_view = {game.code: [5], code: read(code).seats_of("6")}
    site.after()
    assert [len(box.pushes) for box in boxes] == [1, 1, 0, 1, 0, 0]
    assert boxes[0].titles == ["A rematch is waiting!"]
    assert boxes[0].pushes[0].message["url"] == f"/g/{code}/"


def test_one_notice_is_pending_for_each_game_and_one_topic_serves_it(site, game, ana):
    other = started(guest="cleo")
    for _ in range(10):
        site.notify(game, 1, occasion=Occasion.JOINED)
        site.notify(game, 1)
        site.notify(other, 1)
    assert Notice.objects.count() == 2
    site.after()
    site.notify(game, 1)
    site.after()
    assert ana.titles == ["It's your turn!"] * 3
    assert len({(push.message["url"], push.headers["Topic"]) for push in ana.pushes}) == 2
    assert len({push.headers["Topic"] for push in ana.pushes}) == 2


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda site, game: site.in_view.update({game.code: [1]}),
        lambda site, game: throw(game, (1, 2)),
        lambda site, game: throw(game, *SHORTEST),
        lambda site, game: absence.leave(game=game, browser="ana"),
        lambda site, game: deletion.delete_games(games=Game.objects.all()),
        lambda site, game: subscriptions.unsubscribe(browser="ana"),
        lambda site, game: setattr(site, "now", site.now + timedelta(days=1)),
    ],
    ids=["in view", "moved", "over", "left", "deleted", "turned off", "a day old"],
)
@pytest.mark.parametrize("occasion", [Occasion.TURN, Occasion.JOINED])
def test_what_is_no_longer_true_is_dropped(site, game, ana, meanwhile, occasion):
    site.notify(game, 1, occasion=occasion)
    meanwhile(site, game)
    site.after()
    assert (ana.pushes, Notice.objects.count()) == ([], 0)


def test_the_opponent_having_it_in_view_changes_nothing(site, game, ana):
    site.in_view = {game.code: [2]}
    site.after()
    assert len(ana.pushes) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(site, ana, status):
    ana.answers = [status]
    site.after()
    assert (len(ana.pushes), Subscription.objects.count()) == (1, 0)


def test_a_service_that_is_no_longer_known_is_not_posted_to(site, ana, monkeypatch):
    monkeypatch.setattr(endpoints, "SERVICES", {})
    site.after()
    assert (ana.pushes, Subscription.objects.count()) == ([], 0)


@pytest.mark.parametrize("status", [301, 307, 308, 400, 403, 413])
def test_a_redirect_or_a_refusal_ends_the_notice(site, ana, status):
    elsewhere = site.service.mailbox()
    elsewhere.take = lambda *request: elsewhere.pushes.append(request) or 201
    ana.answers = [Reply(status, {"Location": elsewhere.endpoint})]
    site.after()
    site.after(3600)
    assert (len(ana.pushes), elsewhere.pushes, Subscription.objects.count()) == (1, [], 1)


@pytest.mark.parametrize("failure", [429, 500, 503, HANG_UP, HANG])
def test_the_backoff_doubles_and_applies_to_new_notices_too(
    site, game, ana, failure, monkeypatch, caplog
):
    if failure == HANG:
        monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", (30, 0.1))
    ana.answers = [failure] * 3
    site.after()
    for tries, pause in enumerate([10, 20, 40], 1):
        ana.wait_for(tries)
        site.notify(game, 1)
        site.after(pause - 1)
        assert len(ana.pushes) == tries
        if tries == 3:
            monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", 30)
        site.after(1)
    assert (len(ana.pushes), Subscription.objects.get().failures) == (4, 0)
    assert "Push to fake" in caplog.text
    assert ana.endpoint.rpartition("/")[2] not in caplog.text


@pytest.mark.parametrize(
    ("header", "least", "most"),
    [
        (lambda: "120", 120, 120),
        (lambda: http_date(time.time() + 600), 500, 600),
        (lambda: "9" * 400, DAY, DAY),
        (lambda: "-5", 10, 10),
        (lambda: "soon", 10, 10),
    ],
)
def test_retry_after_is_obeyed_within_reason(site, ana, header, least, most):
    ana.answers = [Reply(429, {"Retry-After": header()})]
    site.after()
    assert least <= (Subscription.objects.get().paused_until - site.now).total_seconds() <= most


def test_a_message_that_microsoft_throttles_with_406_is_sent_again_when_it_says(site, ana):
    ana.answers = [Reply(406, {"Retry-After": "120"})]
    site.after()
    site.after(119)
    assert len(ana.pushes) == 1
    site.after(1)
    assert (ana.titles, Notice.objects.count()) == (["It's your turn!"] * 2, 0)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply(403, body='{"reason":"BadJwtToken"}'), "BadJwtToken"),
        (Reply(400, {"X-WNS-Error-Description": "Ttl value conflicts"}), "Ttl value conflicts"),
        (Reply(403, body="Wrong key\n" * 500_000), "Wrong key"),
        (Reply(400, {"Content-Encoding": "gzip"}, "This is not gzip"), "400"),
    ],
    ids=["in the body", "in a header", "very long", "unreadable"],
)
def test_the_reason_for_a_refusal_is_logged_on_one_short_line(site, ana, caplog, reply, reason):
    ana.answers = [reply]
    site.after()
    (line,) = caplog.messages
    assert reason in line
    assert (line.count("\n"), len(line) < 500, Notice.objects.count()) == (0, True, 0)


def test_a_reason_that_quotes_the_endpoint_is_logged_without_it(site, ana, caplog):
    ana.answers = [Reply(400, body=f"Cannot deliver to {ana.endpoint}")]
    site.after()
    assert "Cannot deliver to" in caplog.text
    assert ana.endpoint.rpartition("/")[2] not in caplog.text


@pytest.mark.parametrize(
    ("host", "subject"),
    [
        ("snakes.example.net", "https://snakes.example.net"),
        ("localhost", "https://example.org"),
        ("game.localhost", "https://example.org"),
        ("laptop", "https://example.org"),
        ("laptop.local", "https://example.org"),
        ("127.0.0.1", "https://example.org"),
        ("[::1]", "https://example.org"),
    ],
)
def test_the_vapid_subject_is_never_a_local_name_which_apple_refuses(site, ana, host, subject):
    Subscription.objects.update(site=host)
    site.after()
    assert ana.pushes[0].claims["sub"] == subject


@pytest.mark.parametrize("name", endpoints.SERVICES)
def test_only_google_gets_no_topic_because_it_rations_messages_with_one(site, game, name):
    endpoints.SERVICES = {name: re.escape(site.service.url)}
    ana = site.subscribe("ana")
    site.notify(game, 1)
    site.after()
    assert ("Topic" in ana.pushes[0].headers) == (name != "google")


def test_a_service_that_hangs_holds_up_no_other(site, game):
    with PushService() as slow:
        endpoints.SERVICES["slow"] = re.escape(slow.url)
        stuck = []
        for number in range(POSTS_PER_SERVICE + 4):
            own = started(host=f"host {number}")
            stuck.append(site.subscribe(f"host {number}", service=slow))
            stuck[-1].answers = [HANG]
            site.notify(own, 1)
        site.begin_after(5)
        until(lambda: sum(len(box.pushes) for box in stuck) == POSTS_PER_SERVICE)
        ana = site.subscribe("ana")
        site.notify(game, 1)
        site.begin_after(5)
        ana.wait_for(1)
        assert sum(len(box.pushes) for box in stuck) == POSTS_PER_SERVICE


def test_one_process_wins_a_claim_and_the_claim_expires_if_it_dies(site, ana):
    site.now += outbox.SEND_DELAY
    (here,), (there,) = outbox.due("fake", 5), outbox.due("fake", 5)
    assert (outbox.claim(here), outbox.claim(there)) == (True, False)
    site.after(59)
    assert ana.pushes == []
    site.after(1)
    assert len(ana.pushes) == 1


def test_a_notice_that_comes_during_a_post_is_kept(site, game, ana):
    site.now += outbox.SEND_DELAY
    (notice,) = outbox.due("fake", 5)
    outbox.claim(notice)
    site.notify(game, 1)
    outbox.record_result(notice, delivery.Result(delivery.Outcome.DONE))
    assert Notice.objects.count() == 1


def test_an_event_survives_a_database_outage(site, game):
    def fail(*query):
        raise db.OperationalError

    ana = site.subscribe("ana")
    with db.connection.execute_wrapper(fail), pytest.raises(db.OperationalError):
        site.notify(game, 1)
    site.after()
    assert len(ana.pushes) == 1


def test_a_signal_costs_no_query_and_a_flush_costs_one_if_nobody_subscribes(
    site, django_assert_num_queries
):
    with django_assert_num_queries(0):
        for number in range(5000):
            players_wanted.send(None, code=str(number), seats=[1], occasion=Occasion.TURN)
    with django_assert_num_queries(1):
        site.sender.flush()


def test_a_subscription_goes_with_its_browsers_last_game(site, game):
    started(host="cleo", guest="dan")
    site.subscribe("ana"), site.subscribe("cleo")
    deletion.delete_games(games=Game.objects.filter(code=game.code))
    site.after()
    assert Subscription.objects.get().browser == "cleo"


def test_a_class_notifies_nobody_even_on_a_device_that_has_subscribed(site):
    room = Room("Ana", "Ben").start()
    with pytest.raises(RefusedError):
        site.subscribe(room["Ana"].browser)
    ordinary = read(room["Ana"].create())
    site.subscribe(room["Ana"].browser)
    site.notify(read(room.game_of("Ana")), 1, 2)
    assert not Notice.objects.exists()
    pages = [
        room["Ana"].get(f"/g/{code}/", secure=True) for code in (ordinary.code, room.game_of("Ana"))
    ]
    assert ['id="push"' in page.text for page in pages] == [True, False]
