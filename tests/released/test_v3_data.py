"""The third release's data opens whole under today's `serve`, and its games and classes go on.

The tests share a server for each database, so each changes only a game or a class of its own. They
use HTTP, sockets and commands alone, and know nothing of today's modules or tables.
"""

import re
from contextlib import ExitStack, closing

import pytest

from tests.released.comparing import changes
from tests.released.documents import documents
from tests.released.frozen import V3, answer, seeded_throws, without_times
from tests.released.playing import Table, does
from tests.released.upgrading import claim, returning_people, upgraded_server
from tests.support.visitor import Visitor, code_in

GAMES, SETS, CLASSES = (V3.read(f"{name}.json") for name in ("games", "sets", "classes"))
STAFF = V3.read("people.json")
BOARD = V3.read("boards.json")["ana"]
# The other games belong to a class, to a transcript, or to the test of a player's progress.
SINGLE_GAMES = [
    name
    for name, game in GAMES.items()
    if "class" not in game and not name.startswith(("transcript-", "questions-"))
]
SLOW_THROWS = [(1, 2)] * 40


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, prepared_folder, tmp_path_factory):
    dump = (V3.folder / "database.sql").read_text(encoding="utf-8")
    folder = tmp_path_factory.mktemp("v3")
    with upgraded_server(dump, request.param, folder, prepared_folder) as server:
        yield server


@pytest.fixture(scope="module")
def changes_at_start(upgraded):
    """What differed from the release before any test played on."""
    with ExitStack() as stack:
        people = returning_people(
            V3, upgraded, lambda url: stack.enter_context(closing(Visitor(url)))
        )
        return changes_since_release(people)


@pytest.fixture
def people(upgraded, changes_at_start, visit):
    return returning_people(V3, upgraded, visit)


def changes_since_release(people):
    today = documents(V3, people)
    released = {name: V3.read(name) for name in today}
    for name, game in GAMES.items():
        for document in (released[f"records/{name}.json"], today[f"records/{name}.json"]):
            keep_only_stored_options(document.get("question"), game)
        released[f"seats/{name}"] = game["seats"]
        today[f"seats/{name}"] = {
            who: people[who].record(game["code"])["you"] for who in game["seats"]
        }
    return changes(released, today)


def keep_only_stored_options(question, game):
    """A release may borrow other wrong answers, and put options that refer to others in order."""
    if question and game["choices"]["questions"] in {"words", "all-of-the-above"}:
        rows = [one for one in set_of(game)["questions"] if one["text"] == question["text"]]
        stored = {option for row in rows for option in row["right"] + row["wrong"]}
        question["options"] = sorted(stored.intersection(question["options"]))


def set_of(game_or_class):
    name = game_or_class["choices"].get("questions")
    return name and V3.read(f"sets/{name}.json")


def setup_of(record):
    return {"mode": record["mode"], **record["rules"]}


def report_of(classroom, teacher):
    return teacher.get(f"/c/{classroom['code']}/report.json").raise_for_status().json()


def table_of(device, classroom, devices):
    """The game that the class's address leads this device to."""
    address = f"/c/{classroom['code']}/"
    code = code_in(device.get(address))
    together = [one for one in devices if code_in(one.get(address)) == code]
    return code, Table(code, together, set_of(classroom))


def test_every_record_seat_set_and_report_is_as_it_was(changes_at_start):
    assert changes_at_start == []


def test_the_backup_restores(new_server, visit):
    server = new_server(start=False)
    server.manage("restore", V3.folder / "backup").check_returncode()
    assert changes_since_release(returning_people(V3, server.start(), visit)) == []


@pytest.mark.parametrize("name", ["questions", "tactics", "class"])
def test_the_wire_transcript_replays(upgraded, people, name):
    transcript, sockets = V3.read(f"transcripts/{name}.json"), {}
    upgraded.script(*transcript["dice"])
    for step in transcript["steps"]:
        assert changes(step["gets"], without_times(answer(step, people, sockets))) == [], step


# Games


@pytest.mark.parametrize("name", SINGLE_GAMES)
def test_a_game_plays_to_its_end_and_its_rematch_is_the_same_game(upgraded, people, name):
    game, released = GAMES[name], V3.read(f"records/{name}.json")
    code, players = game["code"], [people[who] for who in game["seats"]]
    ana = people["ana"]
    assert ana.get(f"/g/{code}/").status_code == 200
    upgraded.script(*seeded_throws(1))
    if released["status"] == "waiting":
        does(ana, f"/g/{code}/robot/")
        assert [len(hand) for hand in ana.record(code)["dealt"]] == [3, 3, 3]
    Table(code, players, set_of(game)).play_out()
    finished = ana.record(code)
    assert changes(released["moves"], finished["moves"][: released["last"]]) == []
    if released["question"]:
        assert finished["moves"][released["last"]]["asked"]["text"] == released["question"]["text"]

    rematch = ana.rematch(code)
    table = Table(rematch, players, set_of(game))  # It can answer only the questions of that set.
    table.play(True, True)
    setup, released_setup = setup_of(ana.record(rematch)), setup_of(released)
    if name == "surprise":
        assert setup.pop("board") != released_setup.pop("board")
    assert changes(released_setup, setup) == []
    assert sum(table.state["score"]) >= 1

    if level := game["choices"].get("counting"):
        table.play_out()
        page = ana.get(f"/g/{rematch}/again/").text
        (chosen,) = re.findall(r'<input(?=[^>]*name="counting")(?=[^>]*\schecked)[^>]*>', page)
        assert f'value="{level}"' in chosen


@pytest.mark.parametrize("first", ["questions-1", "questions-finished"])
def test_a_rematch_asks_what_a_player_has_missed_or_not_met(upgraded, people, first):
    """The release made the rematch of one of these games, and today's code makes the other's."""
    ana, questions = people["ana"], set_of(GAMES[first])
    own = [move["asked"] for move in V3.read(f"records/{first}.json")["moves"] if move["seat"] == 1]
    known = {asked["text"] for asked in own if asked["correct"]}
    to_learn = {one["text"] for one in questions["questions"]} - known

    upgraded.script(*SLOW_THROWS)
    code = ana.rematch(GAMES[first]["code"])
    Table(code, [ana, people["ben"]], questions).play(*[True] * 2 * len(to_learn))
    asked = [move["asked"]["text"] for move in ana.record(code)["moves"] if move["seat"] == 2]
    assert set(asked[: len(to_learn)]) == to_learn


def test_private_links_give_their_seats(upgraded, people, visit):
    for game in GAMES.values():
        for who, link in game["links"].items():
            seats = claim(visit(upgraded.url), link).record(game["code"])["you"]
            assert seats == game["seats"][who]


def test_a_browser_keeps_its_board(people):
    ana, path = people["ana"], f"/b/{BOARD['id']}/"
    assert path in ana.get("/boards/yours/").text
    assert BOARD["title"] in people["stranger"].get(path).text
    assert people["stranger"].post(f"{path}title/", title="Mine").status_code == 403
    assert does(ana, f"{path}title/", title=BOARD["title"]) == BOARD["id"]
    rules = people["ben"].record(people["ben"].create(board=BOARD["id"]))["rules"]
    assert rules["board"] == V3.read("records/drawn.json")["rules"]["board"]


# Question sets


@pytest.mark.parametrize(
    "name", ["capitals", "words", "all-of-the-above", "talking", "most-missed"]
)
def test_a_set_is_still_its_teachers_and_starts_a_game(people, name):
    teacher, stranger = people["teacher"], people["stranger"]
    key, released = SETS[name]["id"], V3.read(f"sets/{name}.json")
    assert f"/q/{key}/" in teacher.get("/questions/").text
    assert released["title"] in stranger.get(f"/q/{key}/").text
    assert stranger.post(f"/q/{key}/remove/").status_code == 403
    question = stranger.record(stranger.create(mode="local", questions=key))["question"]
    assert question["text"] in [one["text"] for one in released["questions"]]
    if name == "most-missed":  # No other test needs this one.
        teacher.post(f"/q/{key}/remove/")
        assert stranger.get(f"/q/{key}/").status_code == 404


def test_a_set_still_shows_what_was_skipped_and_left_out(people):
    page = people["teacher"].get(f"/q/{SETS['capitals']['id']}/").text
    parts = ["Unit 3", "Notes", "Capital of Atlantis?", "Potosí"]
    assert [part for part in parts if part not in page] == []


def test_a_removed_set_stays_removed(people):
    assert people["teacher"].get(f"/q/{SETS['removed']['id']}/").status_code == 404


# Classes


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_is_its_teachers_and_her_link_opens_it(upgraded, people, visit, name):
    classroom, teacher = CLASSES[name], people["teacher"]
    address = f"/c/{classroom['code']}/"
    assert address in teacher.get("/").text
    assert classroom["choices"].get("title", classroom["code"]) in teacher.get(address).text
    assert people["stranger"].get(f"{address}report.json").status_code == 403
    laptop = claim(visit(upgraded.url), classroom["link"])
    assert report_of(classroom, laptop) == report_of(classroom, teacher)


def assert_deals_the_same_again(name, teacher, devices, tables):
    """A new round has the released choices, and each device can play in it."""
    classroom, released = CLASSES[name], V3.read(f"records/{name}-1-1.json")
    does(teacher, f"/c/{classroom['code']}/start/")
    codes = set()
    for device in devices:
        code, table = table_of(device, classroom, devices)
        table.play(True)
        assert (
            changes(released["rules"] | {"seats": 0}, device.record(code)["rules"] | {"seats": 0})
            == []
        )
        codes.add(code)
    assert codes.isdisjoint(game["code"] for game in GAMES.values())
    assert sorted(len(teacher.record(code)["players"]) for code in codes) == tables


def test_a_lesson_goes_on(upgraded, people):
    lesson, released = CLASSES["lesson"], V3.read("reports/lesson.json")
    address, phone = f"/c/{lesson['code']}/", people["phone"]  # It opened the private link.
    for who in ("amir", "stranger"):  # Amir was removed.
        assert people[who].get(f"/g/{GAMES['lesson-2-2']['code']}/record.json").status_code == 404
    assert people["tablet"].open(GAMES["lesson-1-1"]["code"]).roll() == "game_over"

    pupil = released["pupils"][0]
    request = {"request_id": lesson["request_id"], "with_sharers": "on"}
    does(phone, f"{address}grant/", pupil=pupil["id"], **request)
    assert people["spare"].record(pupil["game"])["you"] == GAMES["lesson-2-1"]["seats"]["tablet"]

    upgraded.script(*SLOW_THROWS)
    devices = [people[who] for who in ("spare", "bea", "chen", "dora")]
    for name, who in {"lesson-2-1": "spare", "lesson-2-2": "chen", "lesson-2-3": "dora"}.items():
        code, table = table_of(people[who], lesson, devices)
        assert code == GAMES[name]["code"]
        table.play(True, True)
    pairs = zip(released["pupils"], report_of(lesson, phone)["pupils"], strict=True)
    gained = {now["name"]: now["correct"] - then["correct"] for then, now in pairs}
    assert gained == {"Íñigo": 1, "Zoë R.": 1, "Bea": 0, "陈": 2, "=Dora": 2}  # Bea has a stand-in.

    assert_deals_the_same_again("lesson", phone, devices, tables=[2, 3])


def test_a_paused_class_waits_for_its_teacher(upgraded, people):
    paused, teacher = CLASSES["paused"], people["teacher"]
    address, devices = f"/c/{paused['code']}/", [people[who] for who in paused["devices"]]
    assert people["stranger"].post(f"{address}join/", name="Late").status_code == 409
    _, table = table_of(devices[0], paused, devices)
    last, hand = table.state["last"], table.state["players"][0]["hand"]
    table.watcher.send(type="roll", after=last, die=hand[0])
    assert table.watcher.next("error")["code"] == "paused"

    upgraded.script(*SLOW_THROWS)
    does(teacher, f"{address}resume/")
    table.watcher.until(lambda socket: socket.state["hold"] is None)
    table.play(True)
    assert table.state["last"] == last + 2
    assert_deals_the_same_again("paused", teacher, devices, tables=[2, 2, 2])


def test_an_ended_class_begins_another_lesson(upgraded, people):
    ended, released = CLASSES["ended"], V3.read("reports/ended.json")["pupils"]
    address, teacher = f"/c/{ended['code']}/", people["teacher"]
    devices = [people[who] for who in ended["devices"]]
    assert devices[0].get(f"/g/{GAMES['ended-1-1']['code']}/record.json").status_code == 404
    assert devices[0].post(f"{address}join/", name="Hugo").status_code == 409

    does(teacher, f"{address}open/")
    for device, pupil in zip(devices, released, strict=True):
        does(device, f"{address}join/", name=pupil["name"])
    upgraded.script(*SLOW_THROWS)
    assert_deals_the_same_again("ended", teacher, devices, tables=[2])
    lines = [(one["id"], one["asked"]) for one in report_of(ended, teacher)["pupils"]]
    assert lines == [(one["id"], one["asked"] + 1) for one in released]


# The admin panel


def test_the_administrator_sees_who_renamed_a_player(upgraded, visit):
    host = visit(upgraded.url)
    assert host.post("/admin/login/", **STAFF["administrator"]).status_code == 302
    history = host.get(f"/admin/game/game/{GAMES['renamed']['number']}/history/").text
    assert "Changed name." in history
    assert "Bego" not in history  # The history outlasts the game, so the upgrade removes names.
    assert STAFF["moderator"]["username"] in history


def test_a_moderator_keeps_their_permissions(upgraded, visit):
    moderator = visit(upgraded.url)
    assert moderator.post("/admin/login/", **STAFF["moderator"]).status_code == 302
    game = f"/admin/game/game/{GAMES['renamed']['number']}/"
    assert moderator.get(f"{game}seats/2/name/").status_code == 200
    assert moderator.get(f"{game}delete/").status_code == 403
    assert moderator.get(f"/g/{GAMES['ended-1-1']['code']}/record.json").status_code == 200
    lists = set(re.findall(r'href="(/admin/\w+/\w+/)"', moderator.get("/admin/").text))
    listed = "".join(moderator.get(path).text for path in lists)
    assert V3.read("sets/capitals.json")["title"] in listed
    assert CLASSES["lesson"]["choices"]["title"] in listed
