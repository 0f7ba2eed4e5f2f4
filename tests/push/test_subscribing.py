"""Subscribing and unsubscribing. These tests store real services' URLs, but never post to them."""

import pytest
from django.test import Client

from game.push import keys, subscriptions
from game.push.endpoints import service_of
from game.push.models import Subscription
from tests.support.push_service import Mailbox

pytestmark = pytest.mark.django_db

GOOGLE = "https://fcm.googleapis.com/fcm/send/"
FIELDS = Mailbox(f"{GOOGLE}a:b-c_d").fields


@pytest.fixture
def player(client):
    client.post("/games/")
    return client


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        (f"{GOOGLE}a:b-c_d", "google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA-_=", "mozilla"),
        ("https://web.push.apple.com/QGx-_", "apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2bA%3d", "microsoft"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://fcm.googleapis.com.example.test/a", None),
        ("https://fcm.googleapis.com@example.test/a", None),
        ("https://example.test\\@fcm.googleapis.com/a", None),
        ("https://example.test/.push.apple.com/a", None),
        ("https://example.test#.notify.windows.com/a", None),
        ("https://notpush.apple.com/a", None),
        ("https://storage.googleapis.com/a", None),
        ("https://fcmXgoogleapis.com/a", None),
        ("https://fcm.googleapis.com/a\n", None),
        ("https://fcm.googleapis.com", None),
        ("https://127.0.0.1/a", None),
        ("", None),
    ],
)
def test_only_the_browsers_push_services_are_known(endpoint, service):
    assert service_of(endpoint) == service


def test_the_key_follows_from_the_secret_key_and_never_changes(settings):
    settings.SECRET_KEY = "k" * 50
    assert keys.public_key() == (
        "BNr2T2w9G2wxdsCZJVAIZT2J6K3Lr6pAZHd3VyyOqRIH0wRKU6OR1L1HWKbF7badEgVRDFTIhDacEjqxSmM3fNo"
    )
    settings.SECRET_KEY = "j" * 50
    assert not keys.public_key().startswith("BNr2T2w9G2wx")


def test_a_subscription_turns_on_follows_the_language_and_turns_off(
    player, django_assert_num_queries
):
    assert player.post("/push/on/", FIELDS).status_code == 204
    with django_assert_num_queries(1):
        player.post("/push/on/", FIELDS)
    player.post("/language/", {"language": "es"})
    player.post("/push/on/", FIELDS)
    assert list(Subscription.objects.values_list("service", "language")) == [("google", "es")]
    Client().post("/push/off/", FIELDS)
    assert Subscription.objects.exists()
    assert player.post("/push/off/").status_code == 204
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "https://example.test/a"},
        {"endpoint": GOOGLE + "a" * 2000},
        {"endpoint": GOOGLE + "\0"},
        {"endpoint": ""},
        {"p256dh": "B" + "A" * 86},
        {"p256dh": FIELDS["p256dh"] + "A"},
        {"auth": "short"},
        {"auth": "ñ" * 22},
    ],
)
def test_a_bad_subscription_is_refused_in_the_players_language(player, wrong):
    response = player.post("/push/on/", FIELDS | wrong, headers={"Accept-Language": "es"})
    assert response.status_code == 400
    assert response.json() == {"error": "Este sitio no puede enviar avisos a este navegador."}
    assert not Subscription.objects.exists()


def test_subscribing_needs_a_seat_a_csrf_token_and_the_setting(player, settings):
    assert Client().post("/push/on/", FIELDS).json() == {"error": "Only the players can do that."}
    forged = Client(enforce_csrf_checks=True)
    forged.cookies = player.cookies
    assert forged.post("/push/on/", FIELDS).status_code == 403
    settings.SNAKES_PUSH = False
    assert player.post("/push/on/", FIELDS).status_code == 404
    assert not Subscription.objects.exists()


def test_a_reused_subscription_is_updated_but_never_stored_anew(player):
    reused = FIELDS | {"reused": "true"}
    assert player.post("/push/on/", reused).status_code == 410
    assert not Subscription.objects.exists()
    player.post("/push/on/", FIELDS)
    assert player.post("/push/on/", reused, headers={"Accept-Language": "es"}).status_code == 204
    assert Subscription.objects.get().language == "es"


def test_the_worker_can_fetch_all_that_it_needs_to_subscribe(player, settings):
    worker = Client(enforce_csrf_checks=True)
    worker.cookies = player.cookies
    given = worker.get("/push/key/").json()
    assert given["key"] == keys.public_key()
    fields = FIELDS | {"csrfmiddlewaretoken": given["csrf_token"]}
    assert worker.post("/push/on/", fields).status_code == 204
    settings.SNAKES_PUSH = False
    assert worker.get("/push/key/").status_code == 404


def test_a_browser_keeps_only_its_latest_few(player):
    for number in range(30):
        player.post("/push/on/", FIELDS | {"endpoint": f"{GOOGLE}{number}"})
    kept = Subscription.objects.order_by("pk").values_list("endpoint", flat=True)
    assert list(kept) == [f"{GOOGLE}{number}" for number in range(30)][-subscriptions.PER_BROWSER :]


def test_a_subscription_follows_its_browser_to_a_new_cookie(player):
    player.post("/push/on/", FIELDS)
    before = Subscription.objects.get().browser
    player.cookies.clear()
    player.post("/games/")
    player.post("/push/on/", FIELDS)
    assert Subscription.objects.get().browser != before
