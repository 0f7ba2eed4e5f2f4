"""A class whose tables and homework are chaos games, with a teacher who keeps pausing it."""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import httpx

from tests.support.chaos import Table, factors, random_choices
from tests.support.classes import ScriptedClass, tallies_in, tally
from tests.support.visitor import code_in

MOVES_BETWEEN_PAUSES = 15  # At its first table that is still playing.
HOMEWORK_BEGINS_WITHIN = 40  # Moves at the first table, so that a kill may cut into its opening.
GOAL = 3  # Even on the smallest board, some pupils reach it.
OWN_FACTORS = range(21, 40)  # Beyond the times tables, so a question shows which set it is from.
OWN_SET = "\n".join(f"{n} × 3\t{n * 3}\t{n * 3 + 1}\t{n * 3 - 1}" for n in OWN_FACTORS)


class Lesson:
    def __init__(self, server, pupils, boards, counts, seed, kinds, homework_kinds):
        self.server, self.counts, self.random = server, counts, Random(seed)
        choices = random_choices(boards, self.random, kinds)
        self.scripted = ScriptedClass(server.url, size=self.random.randint(2, 4), **choices)
        self.teacher = self.scripted.teacher
        self._let_in(pupils)

        self.with_own_set = self.random.sample(list(self.ids), pupils // 3)
        own_set = code_in(self.teacher.post("/questions/", title="Threes", text=OWN_SET))
        chosen = [self.ids[name] for name in self.with_own_set]
        level = f"/c/{self.scripted.code}/level/"
        assert self.teacher.post(level, pupil=chosen, questions=own_set).status_code == 302
        self.homework_choices = random_choices(boards, self.random, homework_kinds)
        sent = {"goal": GOAL, "answering": "choose"} | self.homework_choices
        assert self.teacher.post(f"/c/{self.scripted.code}/homework/", **sent).status_code == 302
        self.homework_tables = {}  # By name, once they have opened it.

        self.teacher.does("start")
        devices = defaultdict(list)
        for device in self.scripted.devices:
            devices[code_in(device.get(f"/c/{self.scripted.code}/"))].append(device)
        self.tables = [
            Table(server, counts, Random(self.random.random()), code, choices, seated, self.teacher)
            for code, seated in devices.items()
        ]

    def _let_in(self, pupils):
        """Four type their names on shared devices. The rest tap theirs, or open their cards."""
        self.scripted.add("Ana", "Ben")
        self.scripted.add("Carla", "Dani")
        listed = [f"Pupil {n}" for n in range(pupils - 4)]
        self.ids, self.cards = self.teacher.paste(listed), self.teacher.cards()
        for name in listed[::2]:
            self.scripted.device(name).does("join", pupil=self.ids[name])
        for name in listed[1::2]:
            self.scripted.device(name).does("card", token=self.cards[self.ids[name]])

    def close(self):
        self.scripted.close()

    async def keep_pausing(self, server_is_up):
        for table in self.tables:
            while not table.is_over:
                await table.reach(table.last + MOVES_BETWEEN_PAUSES)
                await _insist(server_is_up, self.teacher.does, "pause")
                began = datetime.now(UTC)
                await asyncio.sleep(self.random.uniform(0, 0.5))
                assert self._moves_since(began) == 0
                await _insist(server_is_up, self.teacher.does, "resume")
                self.counts["pauses"] += 1

    def _moves_since(self, moment):
        """At the lesson's tables. A pause does not stop homework."""
        with self.server.sqlite() as database:
            return database.execute(
                "SELECT COUNT(*) FROM game_move JOIN game_game ON game_game.id = game_id"
                " WHERE code IN (SELECT value FROM json_each(?)) AND game_move.created_at > ?",
                [json.dumps([one.code for one in self.tables]), str(moment.replace(tzinfo=None))],
            ).fetchone()[0]

    async def do_homework(self, server_is_up):
        """Half of the class does it during the lesson, each on two more browsers that race."""

        async def at_home(name, random):
            card, homes = self.cards[self.ids[name]], [self.scripted.device(name) for _ in range(2)]
            await self.tables[0].reach(random.randrange(HOMEWORK_BEGINS_WITHIN))
            opening = (_insist(server_is_up, home.open_homework, card) for home in homes)
            (code,) = set(await asyncio.gather(*opening))
            self.homework_tables[name] = table = Table(
                self.server, self.counts, random, code, self.homework_choices, homes, self.teacher
            )
            await table.play(server_is_up)

        names = self.random.sample(list(self.ids), len(self.ids) // 2)
        await asyncio.gather(*(at_home(name, Random(self.random.random())) for name in names))

    def check(self):
        """The wall and the reports agree with the pupils' screens, before and after the end."""
        wall = self.teacher.wall()
        for table in self.tables:
            squares = [player["square"] for player in table.clients[0].state["players"]]
            assert [one["square"] for one in wall.table_of(table.code)["players"]] == squares
        at_home, in_class = map(self._answers_at, (self.homework_tables.values(), self.tables))
        for name in self.ids:
            for asked in at_home[name] + in_class[name]:
                is_own = factors(asked["text"])[0] in OWN_FACTORS
                assert is_own == (name in self.with_own_set), (name, asked)
                self.counts["answers from own sets"] += is_own
        self._check_reports(at_home, in_class)
        self.teacher.does("end")
        self._check_reports(at_home, in_class)
        self._check_homework(at_home)
        self.counts["moves in classes"] += sum(table.last for table in self.tables)
        self.counts["moves in homework"] += sum(one.last for one in self.homework_tables.values())

    def _answers_at(self, tables):
        """By name, what each pupil's own screen says that they were asked."""
        answers = {name: [] for name in self.ids}
        for client in (table.clients[0] for table in tables if "questions" in table.choices):
            for _, seat, *_, asked in client.moves:
                if not (player := client.state["players"][seat - 1])["robot"]:
                    answers[player["name"]].append(asked)
        return answers

    def _check_reports(self, at_home, in_class):
        whole = self.teacher.report()
        _check_report(whole, {name: at_home[name] + in_class[name] for name in self.ids})
        assert [lesson["homework"] for lesson in whole["lessons"]] == [True, False]
        for lesson, answers in zip(whole["lessons"], (at_home, in_class), strict=True):
            everybody = [asked for own in answers.values() for asked in own]
            assert (lesson["asked"], lesson["correct"]) == tally(everybody)
            _check_report(self.teacher.report(lesson["id"]), answers)

    def _check_homework(self, at_home):
        """The teacher and each home agree on who has done it."""
        done = {name: tally(asked)[1] >= GOAL for name, asked in at_home.items()}
        report = self.teacher.report(self.teacher.report()["lessons"][0]["id"])
        assert {pupil["name"]: pupil["done"] for pupil in report["pupils"]} == done
        for home in self.scripted.devices[-2 * len(self.homework_tables) :]:
            (name,), page = home.names, home.get(f"/c/{home.code}/homework/list/").text
            assert f'<progress max="{GOAL}" value="{tally(at_home[name])[1]}"' in page
            assert ("data-done" in page) == done[name]
        self.counts["homework done"] += sum(done.values())


def _check_report(report, answers):
    assert len(report["pupils"]) == len(answers)
    assert tallies_in(report) == {name: tally(asked) for name, asked in answers.items()}
    texts = Counter(asked["text"] for own in answers.values() for asked in own)
    assert {row["text"]: row["asked"] for row in report["questions"]} == texts


async def _insist(server_is_up, send, *arguments):
    """Send a form until it is answered. One that a kill cut short may have been stored."""
    while True:
        await server_is_up.wait()
        with suppress(httpx.TransportError):
            return await asyncio.to_thread(send, *arguments)
