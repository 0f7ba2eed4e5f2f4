import hashlib
import re
from unittest.mock import patch

import pytest
from django.core import signing
from django.db import OperationalError
from django.test import Client
from django.urls import get_resolver

from game.common import identity
from game.common.codes import spaced
from game.models import Game, Player
from game.play import private_links, records
from game.play.services.returning import share_seat
from tests.released.comparing import changes
from tests.support.games import SHORTEST
from tests.support.people import Person
from tests.support.stored import read, throw

pytestmark = pytest.mark.django_db


def create(client, **fields):
    return client.post("/games/", fields).url.split("/")[-2]


def seats(client, code):
    return client.get(f"/g/{code}/record.json").json()["you"]


def seat_token(code, seat):
    game = read(code)
    return private_links.path_for(game, game.seat(seat)).partition("#")[2]


@pytest.fixture
def friend():
    return Client()


@pytest.fixture
def code(client, friend):
    code = create(client, name="Ana")
    friend.post(f"/g/{code}/join/", {"name": "Ben"})
    return code


class TestSeats:
    def test_only_a_post_takes_a_seat(self, client, friend):
        code = create(client)
        assert 'id="join"' in friend.get(f"/g/{code}/").text
        refusal = friend.get(f"/g/{code}/join/")
        assert (refusal.status_code, f'href="/g/{code}/"' in refusal.text) == (405, True)
        assert seats(friend, code) == []
        assert friend.post(f"/g/{code}/join/").url == f"/g/{code}/"
        assert seats(friend, code) == [2]

    def test_a_host_who_joins_keeps_one_seat(self, client):
        code = create(client)
        client.post(f"/g/{code}/join/")
        assert (seats(client, code), read(code).status) == ([1], "waiting")

    @pytest.mark.parametrize("name", ["Eva", "x" * 41])
    def test_a_latecomer_watches(self, code, name):
        late = Client()
        assert late.post(f"/g/{code}/join/", {"name": name}).url == f"/g/{code}/"
        assert seats(late, code) == []

    def test_the_cookie_is_http_only_long_lived_and_not_stored(self, client, code):
        cookie = client.cookies[identity.PLAYER_COOKIE]
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
        assert client.get("/").cookies[cookie.key]["max-age"] == 400 * 24 * 3600
        token = signing.Signer(salt=cookie.key).unsign_object(cookie.value)
        assert read(code).seats[0].browsers == {hashlib.sha256(token.encode()).hexdigest()}

    def test_the_address_that_made_a_game_is_stored_only_under_a_key(self, settings):
        for settings.SECRET_KEY in ("one key", "another"):
            create(Client(REMOTE_ADDR="10.0.0.7"))
        first, second = Game.objects.values_list("creator", flat=True)
        assert "10.0.0.7" not in first != second

    def test_an_altered_cookie_holds_no_seat(self, client, code):
        client.cookies[identity.PLAYER_COOKIE] = client.cookies[identity.PLAYER_COOKIE].value + "x"
        assert seats(client, code) == []

    def test_nobody_else_sees_a_cookie_or_a_seat_link(self, client, friend, code, settings):
        secrets = [client.cookies[identity.PLAYER_COOKIE].value, seat_token(code, 1)]
        secrets += [*read(code).seats[0].browsers, settings.SECRET_KEY]
        paths = ["/", f"/g/{code}/", f"/g/{code}/record.json", f"/seat/{code}/"]
        seen = "".join(other.get(path).text for other in (friend, Client()) for path in paths)
        assert [secret for secret in secrets if secret in seen] == []


class TestSeatLink:
    def test_it_carries_the_seat_on_a_post_only(self, client, code):
        link = re.search(r'id="seat-link" value="([^"]+)"', client.get(f"/g/{code}/").text)[1]
        path, token = link.split("#")
        tablet = Client()
        tablet.get(path, {"token": token})
        assert seats(tablet, code) == []
        assert tablet.post(path, {"token": token}).url == f"/g/{code}/"
        assert seats(tablet, code) == seats(client, code) == [1]

    def test_a_broken_or_borrowed_token_is_explained(self, client, code):
        another_game = seat_token(create(client), 1)
        for token in ["", "1", seat_token(code, 1)[:-1], another_game]:
            response = Client().post(f"/seat/{code}/", {"token": token})
            assert (response.status_code, "incomplete" in response.text) == (403, True)

    def test_one_that_is_withdrawn_as_it_is_opened_does_not_work(self, client, code):
        def withdraw_first(**arguments):
            client.post(f"/g/{code}/withdraw/")
            share_seat(**arguments)

        with patch("game.play.views.seats.share_seat", withdraw_first):
            response = Client().post(f"/seat/{code}/", {"token": seat_token(code, 1)})
        assert (response.status_code, "incomplete" in response.text) == (403, True)

    def test_the_opponent_cannot_use_it(self, friend, code):
        response = friend.post(f"/seat/{code}/", {"token": seat_token(code, 1)})
        assert (response.status_code, seats(friend, code)) == (409, [2])


class TestNames:
    @pytest.mark.parametrize(
        "name",
        ["x" * 40, "😀" * 40, "نرگس\u200cخانم", "👩\u200d👧", '<b>O\'Neil & "co"</b>', "a  b"],
    )
    def test_a_name_is_trimmed_and_kept_as_typed(self, client, name):
        assert read(create(client, name=f"  {name} ")).seats[0].name == name

    @pytest.mark.parametrize("bad", ["\0", "\n", "\x1b", "\x85", "\u202e", "\u2066", "\u2028"])
    def test_hidden_characters_are_refused(self, client, bad):
        response = client.post("/games/", {"name": f"An{bad}a"})
        assert (response.status_code, Player.objects.count()) == (400, 0)
        assert "hidden characters" in response.text

    @pytest.mark.parametrize("form", ["friend", "local", "join", "share"])
    def test_a_long_name_is_refused_in_spanish_and_kept(self, client, friend, form):
        code, long = create(client), "ñ" * 41
        who, path, fields = {
            "friend": (client, "/games/", {"name": long}),
            "local": (client, "/games/", {"name2": long, "mode": "local"}),
            "join": (friend, f"/g/{code}/join/", {"name": long}),
            "share": (client, f"/g/{code}/local/", {"name": long}),
        }[form]
        response = who.post(path, fields, headers={"Accept-Language": "es"})
        assert (response.status_code, Player.objects.count()) == (400, 1)
        assert "hasta 40 caracteres, y ese tiene 41" in response.text
        assert re.search(f'value="{long}"[^>]* autofocus', response.text)

    def test_a_name_stays_text(self, client, friend):
        name = "</script><img src=x>"
        code = create(client, name=name)
        for page in (client.get("/"), client.get(f"/g/{code}/"), friend.get(f"/g/{code}/")):
            assert "img src=x" in page.text
            assert "<img src=x" not in page.text

    def test_the_last_name_is_filled_in(self, client, friend, code):
        assert 'value="Ana"' in client.get("/").text
        assert 'value="Ben"' in friend.get(f"/g/{create(client)}/").text


class TestHome:
    def test_an_unknown_mode_is_refused(self, client):
        response = client.post("/games/", {"mode": "solo"})
        assert (response.status_code, "ways to play" in response.text) == (400, True)

    def test_a_code_or_a_link_finds_the_game(self, client, code):
        for typed in (spaced(code).lower(), f"https://example.org/g/{code}/"):
            assert client.post("/find/", {"code": typed}).url == f"/g/{code}/"
        assert client.get(f"/g/{code.lower()}/").status_code == 200

    def test_a_pasted_private_link_keeps_its_token(self, client, code):
        path = f"/seat/{code}/#{seat_token(code, 1)}"
        assert client.post("/find/", {"code": f"https://example.org{path}"}).url == path

    @pytest.mark.parametrize("typed", ["hello", "CDFH 34JK 79MN"])
    def test_a_wrong_code_is_explained_and_kept(self, client, typed):
        response = client.post("/find/", {"code": typed})
        assert "No game has that code" in response.text
        assert f'value="{typed}"' in response.text

    def test_games_where_it_is_your_turn_come_first(self, client, friend, code):
        theirs, finished = create(client, mode="computer"), create(client, mode="local")
        throw(theirs, (1, 2))
        throw(finished, *SHORTEST)
        create(friend)
        assert re.findall(r'href="/g/(\w+)/"', client.get("/").text) == [code, theirs, finished]

    @pytest.mark.parametrize("games", [1, 12])
    def test_the_list_takes_eight_queries(self, client, games, django_assert_num_queries):
        for _ in range(games):
            throw(create(client, mode="local"), (1, 2))
        with django_assert_num_queries(8):
            assert client.get("/").text.count('href="/g/') == games

    def test_a_first_visit_takes_no_query(self, client, django_assert_num_queries):
        with django_assert_num_queries(0):
            assert "Play with a friend" in client.get("/").text

    def test_a_class_of_thirty_is_not_refused(self):
        assert len({create(Person()) for _ in range(30 * 3)}) == 90

    def test_too_many_new_games_get_429_and_keep_the_name(self, client, settings):
        settings.SNAKES_GAMES_PER_MINUTE = 1
        create(client)
        response = client.post("/games/", {"name": "Eva"})
        assert (response.status_code, response["Retry-After"]) == (429, "60")
        assert "Wait a minute" in response.text
        assert 'value="Eva"' in response.text

    def test_one_ipv6_network_counts_as_one_address(self, settings):
        settings.SNAKES_GAMES_PER_MINUTE = 1
        addresses = ["2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"]
        statuses = [Client(REMOTE_ADDR=one).post("/games/").status_code for one in addresses]
        assert statuses == [302, 429, 302]


class TestGamePage:
    def test_the_record_holds_every_move(self, client, code):
        throw(code, (1, 1))
        expected = {
            "type": "update", "status": "playing", "mode": "friend", "you": [1], "turn": 1,
            "winner": None, "last": 1, "score": [0, 0], "rematch": None,
            "players": [
                {"seat": 1, "name": "Ana", "square": 38, "online": False},
                {"seat": 2, "name": "Ben", "square": 0, "online": False},
            ],
            "moves": [
                {"number": 1, "seat": 1, "dice": [1, 1], "steps": [1, 2], "jump": "ladder",
                 "square": 38, "odds": 0.5691, "chances": [0.5691, 0.4309], "again": True},
            ],
        }  # fmt: skip
        assert changes(expected, client.get(f"/g/{code}/record.json").json()) == []

    @pytest.mark.parametrize(
        ("path", "english", "spanish"),
        [
            ("/g/{}/", "Send a reaction", "Enviar una reacción"),
            ("/g/{}/", "<b>Ladders:</b>", "<b>Escaleras:</b>"),
            ("/g/{}/", "Fast animations", "Animaciones rápidas"),
            ("/", "Snakes go down.", "Las serpientes bajan."),
            ("/g/{}/", "The board: 100", "El tablero: 100"),
            ("/catalog.js", "catalog: {}", "Te toca"),
        ],
    )
    def test_what_is_rendered_once_is_kept_for_each_language(
        self, client, code, path, english, spanish
    ):
        for language, own, other in [("en", english, spanish), ("es", spanish, english)]:
            text = client.get(path.format(code), headers={"Accept-Language": language}).text
            assert (own in text, other in text) == (True, False)

    def test_a_rematch_before_the_end_leads_back(self, client, code):
        assert client.post(f"/g/{code}/rematch/").url == f"/g/{code}/"
        assert Game.objects.count() == 1

    def test_the_link_has_a_preview(self, client, friend):
        page = " ".join(friend.get(f"/g/{create(client)}/").text.split())
        assert '<meta property="og:title" content="Play Snakes and Ladders with me!"' in page
        assert '<meta property="og:description" content="Open the link' in page

    @pytest.mark.parametrize(
        ("host", "warned"),
        [("localhost:8000", True), ("127.0.0.1", True), ("[::1]:80", True), ("10.0.0.7", False)],
    )
    def test_an_invite_that_only_works_here_says_so(self, client, host, warned):
        code = create(client)
        page = client.get(f"/g/{code}/", headers={"Host": host}).text
        assert f'value="http://{host}/g/{code}/"' in page
        assert ("only works on this computer" in page) is warned


class TestGuards:
    def test_no_view_is_exempt_from_csrf(self):
        views = [view for view in get_resolver().reverse_dict if callable(view)]
        assert len(views) > 20
        assert [view for view in views if getattr(view, "csrf_exempt", False)] == []

    @pytest.mark.parametrize(
        "path", ["/games/", "/g/X/join/", "/g/X/local/", "/g/X/rematch/", "/seat/X/", "/language/"]
    )
    def test_every_post_needs_a_csrf_token(self, code, path):
        stranger = Client(enforce_csrf_checks=True)
        assert "needs cookies" in stranger.post(path.replace("X", code)).text
        stranger.get("/")
        response = stranger.post(path.replace("X", code))
        assert (response.status_code, "reload the page" in response.text) == (403, True)

    @pytest.mark.parametrize("path", ["/", "/missing", "/admin/login/"])
    def test_pages_send_a_strict_policy(self, client, path):
        policy = client.get(path)["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy

    @pytest.mark.parametrize(
        ("path", "words"),
        [("/g/CDFH34JK79MN/", "esa partida"), ("/g/%00/", "esa partida"), ("/x", "se resbaló")],
    )
    def test_a_wrong_address_is_explained(self, client, path, words):
        response = client.get(path, headers={"Accept-Language": "es"})
        assert (response.status_code, words in response.text) == (404, True)

    @pytest.mark.parametrize(("fault", "status"), [(OperationalError, 503), (RuntimeError, 500)])
    def test_a_fault_is_explained(self, fault, status):
        client = Client(raise_request_exception=False)
        client.get("/")
        with patch.object(records, "games_of", side_effect=fault):
            response = client.get("/")
        assert (response.status_code, "Your games are safe" in response.text) == (status, True)
