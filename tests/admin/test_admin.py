"""The admin panel."""

import csv
import html
import io
import json
import re
import unicodedata
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from asgiref.sync import async_to_sync
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.auth.models import Permission
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game import SnakesLadders, private_links
from game.admin import export, overview
from game.codes import spaced
from game.core.board import Board
from game.core.rules import Rules
from game.live import threadsafe
from game.live.presence import Presence
from game.models import DrawnBoard, Game, Move, Player
from game.services import returning, rolls, seating, series
from tests.support.games import EVENTFUL, SHORTEST
from tests.support.stored import read, started, succeeds

pytestmark = pytest.mark.django_db

LIST = "/admin/game/game/"
BOARDS = "/admin/game/drawnboard/"
SIX = ("Ana", "Ben", "Caro", "Dani", "Eva", "Fede")
TINY = Board(5, {3: 12, 14: 4})


def log_in(client, user):
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def admin(admin_user):
    return log_in(Client(), admin_user)


@pytest.fixture
def staff(django_user_model):
    def with_permissions(*names):
        user = django_user_model.objects.create_user("+".join(("staff", *names)), is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=names))
        return log_in(Client(), user)

    return with_permissions


def listed(client, **query):
    return [game.code for game in client.get(LIST, query).context["cl"].result_list]


def words(markup):
    return " ".join(html.unescape(re.sub("(?s)<.*?>", " ", markup)).split())


def rows(page, table):
    body = re.search(f'(?s)id="{table}".*?<tbody>(.*?)</tbody>', page)[1]
    found = [re.findall("(?s)<td.*?</td>", row) for row in body.split("</tr>")]
    return [[words(cell) for cell in row] for row in found if row]


def page_of(game):
    return f"{LIST}{game.id}/change/"


def squares(page):
    return [int(square) for square in re.findall(r'data-token="\d"\sdata-square="(\d+)"', page)]


def six_on_a_tiny_board(*dice):
    game = seating.create_game(
        browser="family",
        mode="local",
        name=SIX[0],
        name2=SIX[1],
        more_names=SIX[2:],
        rules=Rules(6, 1, "reach", TINY),
        board_choice="CDFHJKMNPQRT",
    )
    for die in dice:
        record = read(game)
        with patch.object(rolls, "throw_dice", return_value=(die, 1)):
            rolls.store_moves([rolls.make_move(game=record, seats=range(1, 7), after=record.last)])
    return read(game)


def many(count, **fields):
    return Game.objects.bulk_create(Game(**fields) for _ in range(count))


def date_back(game, moment):
    Game.objects.filter(pk=game.id).update(created_at=moment, changed_at=moment)
    Move.objects.filter(game=game.id).update(created_at=moment)


class TestTheOverview:
    def figures(self, client):
        return client.get("/admin/").context["overview"]

    def test_an_empty_site_has_no_figures_to_invent(self, admin):
        page = words(admin.get("/admin/").text)
        assert "Games in play 0" in page
        assert "no game has finished yet" in page
        assert "no game is a day old yet" in page

    def test_a_game_is_in_play_while_somebody_is_at_it(self, admin):
        live, over, deserted = started((1, 2)), started(*SHORTEST), started()
        online = {(live.code, 1), (live.code, 2), (over.code, 1)}
        with patch.object(threadsafe, "seats_online", return_value=online):
            page = words(admin.get("/admin/").text)
            assert listed(admin, online="yes") == [over.code, live.code]
            assert listed(admin, online="no") == [deserted.code]
        assert "Games in play 1" in page
        assert "People online 3" in page
        assert f"{live.code} 1 move Ana Ben" in page

    def test_days_begin_at_the_viewers_midnight_even_when_the_clocks_change(self, admin):
        for moment in ("02-01 12:00", "03-28 23:30", "03-29 21:59", "03-29 22:00"):
            many(1, created_at=datetime.fromisoformat(f"2026-{moment}Z"))
        admin.cookies["admin_zone"] = "Europe/Madrid:120"
        with patch.object(timezone, "now", return_value=datetime(2026, 3, 30, 12, tzinfo=UTC)):
            days = [bar.day for bar in self.figures(admin)["chart"]["bars"]]
        assert [day.games for day in days] == [0] * 28 + [2, 1]
        assert admin.get(f"{LIST}?{days[-2].query}").context["cl"].result_count == 2

    @pytest.mark.parametrize(("most", "top"), [(0, 2), (3, 4), (10, 10), (11, 20), (4321, 5000)])
    def test_the_chart_has_a_round_scale(self, most, top):
        chart = overview.chart_of([overview.Day(None, games, "") for games in (0, most)])
        assert chart["scale"] == [(0, top), (50, top / 2), (100, 0)]
        assert [bar.height for bar in chart["bars"]] == [0, round(100 * most / top, 2)]

    def test_the_typical_length_is_the_median_of_finished_games(self, admin):
        started((1, 2))
        for throws, minutes in [(SHORTEST, 1), (EVENTFUL, 4), (EVENTFUL, 6000)]:
            first = Move.objects.filter(game=started(*throws).id, number=1)
            first.update(created_at=timezone.now() - timedelta(minutes=minutes))
        assert self.figures(admin)["length"] == (12, 4, 3)

    def test_a_game_is_left_unfinished_after_a_silent_day(self, admin):
        long_ago = timezone.now() - timedelta(days=3)
        left, slow = started((1, 2)), started((1, 2))
        for game in (left, slow, started(*SHORTEST), started(*SHORTEST)):
            date_back(game, long_ago)
        Move.objects.filter(game=slow.id).update(created_at=timezone.now())
        many(1, created_at=long_ago, changed_at=long_ago)  # An invitation that nobody took up.
        many(overview.SAMPLE, status="finished", winner=1)  # A busy day hides nothing.
        assert self.figures(admin)["unfinished"] == (25, 4)

    def test_each_kind_of_game_leads_to_its_own_list(self, admin):
        many(5)
        many(3, finish="reach", mode="screen", seats=4)
        for code in ("CDFHJKMNPQRT", "CDFHJKMNPQRV"):
            many(1, board_choice=code, dice=1)
        figures = self.figures(admin)
        assert [share[:3] for share in figures["kinds"]] == [
            *(("Classic", 5, 50), ("Quick", 3, 30), ("Drawn board · one die", 2, 20))
        ]
        assert [share[:2] for share in figures["sizes"]] == [("2 players", 7), ("4 players", 3)]
        for share in figures["kinds"] + figures["modes"] + figures["sizes"]:
            assert admin.get(f"{LIST}?{share.query}").context["cl"].result_count == share.games


class TestTheList:
    def test_it_shows_how_each_game_stands(self, admin):
        game = started(*EVENTFUL)
        six_on_a_tiny_board(3, 1, 2, 4, 5, 6)
        page = admin.get(LIST).text
        assert game.code in page
        assert [row[1:7] for row in rows(page, "result_list")] == [
            [
                *(" ".join(SIX), "Drawn board · one die · no bouncing On one screen"),
                *("Playing", "12 · 1 · 2 · 4 · 5 · 6", "-", "6"),
            ],
            ["Ana Ben", "Classic With a friend", "Finished", "100 · 67", "Ana", "12"],
        ]

    def test_it_filters_and_sorts(self, admin):
        finished, playing = started(*SHORTEST).code, started().code
        computer = seating.create_game(browser="eva", mode="computer").code
        assert listed(admin, status__exact="finished") == [finished]
        assert listed(admin, mode__exact="computer") == [computer]
        assert listed(admin, created_at__lt="2020-01-01 00:00+00:00") == []
        assert listed(admin, board="no such board") == []
        assert listed(admin, o="-7")[0] == finished
        assert listed(admin, o="8", _facets="1") == [finished, playing, computer]

    @pytest.mark.parametrize(
        ("cookie", "time"),
        [
            ("America/Mexico_City:-360", "30 Jun 2026, 19:00"),
            ("Europe/Madrid:60", "1 Jul 2026, 03:00"),
            ("Nowhere/Known:330", "1 Jul 2026, 06:30"),
            *((bad, "1 Jul 2026, 01:00") for bad in ("", "Europe", "../x:y", ":1440", "x" * 999)),
        ],
    )
    def test_times_are_in_the_viewers_zone(self, admin, cookie, time):
        game = started((1, 2))
        date_back(game, datetime(2026, 7, 1, 1, tzinfo=UTC))
        admin.cookies["admin_zone"] = cookie
        assert rows(admin.get(LIST).text, "result_list")[0][-1] == time
        assert rows(admin.get(page_of(game)).text, "moves")[0][-1] == f"{time[-5:]}:00"
        assert timezone.get_current_timezone_name() == "UTC"


class TestSearch:
    @pytest.mark.parametrize("stored", ["NFC", "NFD"])
    def test_accents_and_case_do_not_matter(self, admin, stored):
        code = started(names=(unicodedata.normalize(stored, "Ángel Muñoz"), "Ángela")).code
        started()
        for typed in ("angel", "Munoz", "ÁNGEL", "Mun\u0303oz", "muñoz ángel", "el mu"):
            assert listed(admin, q=typed) == [code]

    def test_names_together_find_the_game_that_has_them_all(self, admin):
        wanted = started(names=("Ana María", "Ben")).code
        started(names=("Ana", "Eva"))
        started(names=("Eva", "Ben"))
        for typed in ("ana ben", "Ben, Ana", "Ana · Ben", "Ana y Ben", "ben and maria"):
            assert listed(admin, q=typed) == [wanted]
        six = six_on_a_tiny_board().code
        assert listed(admin, q="fede caro ana") == [six]

    def test_a_code_is_found_whole_or_by_its_start(self, admin):
        code = "CDFH3479JKMN"
        Game.objects.filter(pk=started().id).update(code=code)
        many(1, code="XCDFH3479JKM")
        link = f"https://example.org/g/{code}/"
        for typed in (spaced(code).lower(), link, f"Play! {link}", link[:-5], "cdfh", "cdfh 34"):
            assert listed(admin, q=typed) == [code]
        assert listed(admin, q="ben CDFH") == [code]
        assert listed(admin, q="cdf") == listed(admin, q="eva cdfh") == []

    @pytest.mark.parametrize(
        "typed",
        ["nobody", "%", "_", "\\", "'", ",", "\u0301", "\ufdfa" * 9999, "x1 x2 x3 x4 x5 " * 999],
        ids=lambda typed: ascii(typed[:8]),
    )
    def test_nothing_else_is_found(self, admin, typed):
        started()
        assert listed(admin, q=typed) == []


class TestAGamesPage:
    def test_it_shows_the_board_and_every_move(self, admin):
        game = started(*EVENTFUL)
        page = admin.get(page_of(game)).text
        assert squares(page) == [100, 67]
        moves = rows(page, "moves")
        assert len(moves) == len(EVENTFUL)
        assert moves[2][:5] == ["3", "Ana", "1 + 1", "▼ Snake 16 → 6", "Player 1 is on square 6"]
        assert f'href="http://testserver/g/{game.code}/"' in page

    def test_it_has_the_games_own_board_rules_and_players(self, admin):
        game = six_on_a_tiny_board(3, 1, 2, 4, 5, 6)
        with patch.object(threadsafe, "presence", return_value=Presence([5], [])):
            page = admin.get(page_of(game)).text
        assert squares(page) == [12, 1, 2, 4, 5, 6]
        assert "The board: 25 squares" in page
        assert "Board 5 × 5 Dice 1 Finish Just get there" in words(page)
        assert "Ladders: 3 to 12. Snakes: 14 to 4." in words(page)
        assert re.findall(r"(\w+) Online", words(page)) == ["Eva"]
        assert "Fede On turn" in words(page)

    @pytest.mark.parametrize(
        ("move", "expected"),
        [("0", [0, 0]), ("3", [6, 31]), ("-1", [0, 0]), ("99", [100, 67]), ("x", [100, 67])],
    )
    def test_any_move_can_be_put_on_the_board(self, admin, move, expected):
        assert squares(admin.get(page_of(started(*EVENTFUL)), {"move": move}).text) == expected

    def test_the_script_puts_tokens_where_the_server_would(self, admin):
        path = page_of(six_on_a_tiny_board(1, 1, 1, 3))
        frames = json.loads(re.search('id="frames".*?>(.*?)<', admin.get(path).text)[1])
        assert len(frames) == 5
        for move, frame in enumerate(frames):
            page = admin.get(path, {"move": move}).text
            assert re.findall(r'data-square="\d+"\stransform="(.*?)"', page) == frame["transforms"]

    @pytest.mark.parametrize("language", ["en", "es"])
    def test_the_replies_are_the_classes_own_in_the_admins_language(self, admin, language):
        kata = SnakesLadders(language)
        page = admin.get(page_of(started(*EVENTFUL)), headers={"Accept-Language": language}).text
        assert [row[4] for row in rows(page, "moves")] == [kata.play(*dice) for dice in EVENTFUL]

    def test_a_lobby_shows_its_free_seats(self, admin):
        game = seating.create_game(browser="tv", mode="screen", rules=Rules(seats=3))
        assert admin.get(page_of(game)).text.count("is free") == 3
        assert listed(admin) == [game.code]

    def test_a_damaged_game_can_still_be_found_and_deleted(self, admin):
        game = started(*SHORTEST)
        Game.objects.filter(pk=game.id).update(jumps=[[2, 999]])
        assert listed(admin) == [game.code]
        assert "This game is damaged" in admin.get(page_of(game)).text
        admin.post(f"{LIST}{game.id}/delete/", {"post": "yes"})
        assert listed(admin) == []

    def test_games_of_a_series_link_to_each_other(self, admin):
        first = started(*SHORTEST)
        second = read(series.play_again(game=first, browser="ana"))
        assert re.search(rf'{page_of(second)}"\s*>\s*Next game', admin.get(page_of(first)).text)
        assert re.search(rf'{page_of(first)}"\s*>\s*Previous', admin.get(page_of(second)).text)


class TestANewPrivateLink:
    def form(self, client, game, seat):
        path = f"{LIST}{game.id}/seats/{seat}/link/"
        return path, {"version": client.get(path).context["version"]}

    def issue(self, client, game, seat):
        return client.post(*self.form(client, game, seat)).context["link"].url

    def test_it_gives_the_seat_back_and_withdraws_the_old_way_in(self, admin):
        first = started(*SHORTEST)
        second = read(series.play_again(game=first, browser="ana"))
        old = {seat.name: private_links.path_for(first, seat) for seat in first.seats}
        link = self.issue(admin, second, seat=2)  # Ana's, now that Ben starts.
        path, token = link.split("#")
        phone = Client()
        assert phone.post(path, {"token": token}).status_code == 302
        assert phone.get(f"/g/{second.code}/record.json").json()["you"] == [2]
        assert read(first).seats_of("ana") == read(second).seats_of("ana") == []
        assert private_links.seat_in(read(first), old["Ana"]) is None
        assert private_links.seat_in(read(first), old["Ben"]).name == "Ben"
        assert read(second).seats_of("ben") == [1]

    def test_those_on_one_screen_come_back_together(self, admin):
        game = six_on_a_tiny_board()
        self.issue(admin, game, seat=1)
        link = self.issue(admin, game, seat=4)
        seat = private_links.seat_in(read(game), link)
        assert succeeds(returning.share_seat, game=read(game), seat=seat.number, browser="tablet")
        assert read(game).seats_of("tablet") == [1, 2, 3, 4, 5, 6]

    def test_a_seat_from_the_first_release_loses_its_old_link_too(self, admin):
        game = started()
        Player.objects.update(link_key="", label=None)
        old = private_links.path_for(read(game), read(game).seats[1])
        link = self.issue(admin, game, seat=2)
        assert private_links.seat_in(read(game), link).name == "Ben"
        assert private_links.seat_in(read(game), old) is None

    def test_it_is_logged_and_its_token_is_in_the_answer_alone(self, admin, admin_user, caplog):
        game = started()
        answer = admin.post(*self.form(admin, game, 2))
        token = answer.context["link"].url.split("#")[1]
        assert token in answer.text
        assert "no-store" in answer["Cache-Control"]
        entry = LogEntry.objects.get()
        assert (entry.user, entry.object_repr) == (admin_user, game.code)
        history = admin.get(f"{LIST}{game.id}/history/").text
        assert "Added private link “2: Ben”" in history
        assert "seat 2 has a new private link" in caplog.text
        elsewhere = [history, caplog.text, answer.headers, admin.cookies, dict(admin.session)]
        assert token not in repr(elsewhere) + admin.get(page_of(game)).text

    def test_reloading_the_answer_leaves_the_link_working(self, admin):
        game = started()
        form = self.form(admin, game, 1)
        link = admin.post(*form).context["link"].url
        assert admin.post(*form).status_code == 409
        assert private_links.seat_in(read(game), link).name == "Ana"
        assert LogEntry.objects.count() == 1

    def test_it_needs_its_own_permission(self, admin, staff):
        game = started()
        path, fields = self.form(admin, game, 1)
        without = staff("view_game", "change_game", "delete_game")
        assert path not in without.get(page_of(game)).text
        for client in (without, staff("issue_private_link")):
            assert client.get(path).status_code == client.post(path, fields).status_code == 403
        assert read(game).seats_of("ana") == [1]
        trusted = staff("view_game", "issue_private_link")
        assert path in trusted.get(page_of(game)).text
        assert trusted.post(path, fields).status_code == 200

    def test_only_a_person_can_have_one(self, admin):
        game = seating.create_game(browser="eva", mode="computer")
        for pk, seat in [(game.pk, 2), (game.pk, 3), (game.pk + 1, 1), ("x", 1), (10**30, 1)]:
            assert admin.post(f"{LIST}{pk}/seats/{seat}/link/").status_code == 404


class TestExport:
    def pieces(self, client, query="", **options):
        response = client.get(f"{LIST}export/?{query}", **options)
        assert response.is_async

        async def gather():
            return [piece async for piece in response.streaming_content]

        return async_to_sync(gather)()

    def table(self, client, query="", **options):
        content = b"".join(self.pieces(client, query, **options))
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    def test_a_row_is_in_the_viewers_language_and_zone(self, admin):
        game = started(*EVENTFUL, names=("Ángel Muñoz", ""))
        date_back(game, datetime(2026, 7, 1, 1, tzinfo=UTC))
        admin.cookies["admin_zone"] = "Europe/Madrid:120"
        (row,) = self.table(admin, headers={"Accept-Language": "es", "Accept-Encoding": "gzip"})
        assert list(row)[:2] == ["Código", "Creación (Europe/Madrid)"]
        assert list(row.values()) == [
            *(game.code, "2026-07-01 03:00:00", "2026-07-01 03:00:00", "Terminada"),
            *("Con un amigo", "Clásica", "2", "12", "Ángel Muñoz"),
            *("Ángel Muñoz", "Jugador 2", "", "", "", ""),
        ]

    def test_it_is_the_list_as_filtered_and_sorted_with_all_its_pages(self, admin):
        waiting = [game.code for game in many(2 * export.GAMES_PER_PIECE + 1)]
        six, over = six_on_a_tiny_board(1), started(*SHORTEST)
        assert len(self.pieces(admin)) == 4
        assert [row["Code"] for row in self.table(admin, "status__exact=waiting")] == waiting[::-1]
        assert [row["Code"] for row in self.table(admin, "q=ana&o=7")] == [six.code, over.code]
        assert self.table(admin, "q=fede")[0]["Seat 6"] == "Fede"
        assert f'href="{LIST}export/?q=ana"' in admin.get(LIST, {"q": "ana", "p": 1}).text
        assert admin.get(f"{LIST}export/?seats=many").status_code == 400

    @pytest.mark.parametrize(
        ("name", "cell"),
        [
            *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(1)", "＝1", " =1")),
            ("a;=1+1", "a;'=1+1"),
            *((name, name) for name in ("Ana-Mari", 'Ana, "la grande"', "O'Neill")),
        ],
    )
    def test_no_name_is_a_formula(self, admin, name, cell):
        started(*SHORTEST, names=(name, "Ben"))
        (row,) = self.table(admin)
        assert row["Seat 1"] == row["Winner"] == cell


class TestDeleting:
    def confirmation(self, client, query="", **fields):
        """The form that the confirmation page would send."""
        asked = {"action": "delete_selected", "index": 0, **fields}
        page = client.post(f"{LIST}?{query}", asked).text
        return dict(re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', page))

    def test_one_game_or_some(self, admin):
        first, kept, *others = (started(*SHORTEST) for _ in range(4))
        admin.post(f"{LIST}{first.id}/delete/", {"post": "yes"})
        form = self.confirmation(admin, _selected_action=[game.id for game in others])
        assert Game.objects.count() == 3
        assert "Deleted 2 games." in admin.post(LIST, form, follow=True).text
        assert listed(admin) == [kept.code]

    def test_ten_thousand_go_in_short_transactions_and_no_others_with_them(self, admin):
        doomed, kept = many(10_000), started()
        query = "status__exact=waiting"
        form = self.confirmation(admin, query, select_across=1, _selected_action=doomed[0].pk)
        (begun_since,) = many(1)
        with (
            patch.object(series, "delete_games", wraps=series.delete_games) as delete,
            patch("game.services.series.time") as clock,
        ):
            assert admin.post(f"{LIST}?{query}", form).status_code == 302
        assert (delete.call_count, clock.sleep.call_count) == (100, 99)
        assert listed(admin) == [begun_since.code, kept.code]
        assert LogEntry.objects.filter(action_flag=DELETION).count() == 10_000

    def test_a_busy_moment_is_waited_out_and_an_outage_says_how_far_it_got(self, admin):
        form = self.confirmation(admin, select_across=1, _selected_action=many(150)[0].pk)
        outcomes = [None, series.delete_games, None, None, None]

        def delete(**arguments):
            if really_delete := outcomes.pop(0):
                return really_delete(**arguments)
            raise OperationalError

        with patch.object(series, "delete_games", delete):
            page = admin.post(LIST, form, follow=True).text
        assert "Deleted 100 games." in page
        assert "Delete the rest later." in page
        assert (Game.objects.count(), LogEntry.objects.count()) == (50, 100)

    def test_a_damaged_form_deletes_nothing(self, admin):
        form = self.confirmation(admin, _selected_action=started().id)
        assert admin.post(LIST, form | {"games": form["games"][1:]}).status_code == 400
        assert Game.objects.count() == 1


def test_drawn_boards_can_be_looked_at_and_nothing_more(admin):
    drawn = DrawnBoard.objects.create(
        code="CDFHJKMNPQRT", side=5, jumps=TINY.pairs, browser="its-maker"
    )
    DrawnBoard.objects.create(code="XXXXXXXXXXXX", side=6, jumps=[])
    game = six_on_a_tiny_board()
    many(1, board_choice="XXXXXXXXXXXX")
    page = admin.get(BOARDS, {"q": "https://example.org/b/CDFHJKMNPQRT/"}).text
    assert [row[1:3] for row in rows(page, "result_list")] == [
        ["5 × 5", "Ladders: 3 to 12. Snakes: 14 to 4."]
    ]
    assert f'href="{LIST}?board={drawn.code}"' in page
    assert listed(admin, board=drawn.code) == [game.code]
    assert admin.get(BOARDS, {"q": "nothing"}).context["cl"].result_count == 0
    detail = admin.get(f"{BOARDS}{drawn.pk}/change/").text
    assert "board-picture" in detail
    assert "its-maker" not in detail
    for path in ("add/", f"{drawn.pk}/change/", f"{drawn.pk}/delete/"):
        assert admin.post(BOARDS + path, {"post": "yes"}).status_code == 403


def test_names_stay_text(admin):
    game = started((1, 2), names=("<img src=x>", ""))
    paths = ["/admin/", LIST, page_of(game), f"{LIST}{game.id}/seats/1/link/"]
    with patch.object(threadsafe, "seats_online", return_value={(game.code, 1)}):
        answers = [admin.get(path) for path in (*paths, f"{LIST}{game.id}/delete/")]
    answers.append(admin.post(LIST, {"action": "delete_selected", "_selected_action": game.id}))
    for answer in answers:
        assert "&lt;img src=x&gt;" in answer.text
        assert "<img src=x" not in answer.text


def test_even_a_superuser_cannot_add_or_edit(admin):
    assert admin.post(page_of(started()), {"status": "waiting"}).status_code == 403
    assert admin.get(f"{LIST}add/").status_code == 403


def test_the_view_permission_is_enough_to_inspect_but_not_to_delete(staff):
    game, viewer = started(*SHORTEST), staff("view_game")
    assert "Games a day" in viewer.get("/admin/").text
    assert listed(viewer) == [game.code]
    assert "Player 1 Wins!" in viewer.get(page_of(game)).text
    assert viewer.get(f"{LIST}export/").status_code == 200
    assert viewer.post(f"{LIST}{game.id}/delete/", {"post": "yes"}).status_code == 403
    viewer.post(LIST, {"action": "delete_selected", "_selected_action": game.id, "post": "yes"})
    assert Game.objects.count() == 1


def test_without_it_nothing_is_shown(client, staff):
    game, stranger = started(), staff()
    assert "Games a day" not in stranger.get("/admin/").text
    for path in (LIST, f"{LIST}export/", page_of(game), f"{LIST}{game.id}/seats/1/link/", BOARDS):
        assert stranger.get(path).status_code == 403
        assert client.get(path).url.startswith("/admin/login/")


def test_query_counts_do_not_grow(admin):
    def queries(game):
        with CaptureQueriesContext(connection) as captured:
            for path in ("/admin/", LIST, f"{LIST}?q=Ana", page_of(game)):
                assert admin.get(path).status_code == 200
        return len(captured)

    small = started((1, 2))
    queries(small)  # Fills Django's caches.
    few = queries(small)
    assert queries([six_on_a_tiny_board(1, 2, 3, 4, 5, 6) for _ in range(5)][-1]) == few


def test_logging_in_and_out_keeps_the_seat(client, admin_user):
    record = client.post("/games/").url + "record.json"
    assert client.post("/admin/login/", {"username": "admin", "password": "password"}).url
    assert client.get(record).json()["you"] == [1]
    client.post("/admin/logout/")
    assert client.get(LIST).status_code == 302
    assert client.get(record).json()["you"] == [1]


def test_logins_are_throttled_by_address(client, admin_user):
    def attempt(client, password):
        return client.post("/admin/login/", {"username": "admin", "password": password}).status_code

    assert [attempt(client, "wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert attempt(client, "password") == 429
    assert attempt(Client(REMOTE_ADDR="10.0.0.2"), "password") == 302
