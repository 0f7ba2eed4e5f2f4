"""Many games at once, through seeded drops, repeats, races, absences and server kills.

CHAOS_MOVES=1000000 plays waves of games until that many moves are stored. `-s` shows the counts.
"""

import asyncio
import json
import os
import resource
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

from game import Board, SnakesLadders
from game.core.tactics.rules import tactics_rules
from game.kinds.questions.kind import Questions
from tests.support.chaos import KINDS, QUESTIONS, TYPED, draw_boards, factors, random_table
from tests.support.chaos_lesson import Lesson

MOVES = int(os.environ.get("CHAOS_MOVES", "1"))
GAMES_PER_WAVE = min(500, max(30, MOVES // 200))
PUPILS = min(120, GAMES_PER_WAVE // 2)  # Each wave also has one class.
PLAYING_AT_ONCE = 100
KILL_AT = [GAMES_PER_WAVE * moves for moves in (10, 40)]  # These games average about 100 moves.
WAVE_SECONDS = 120 + 10 * GAMES_PER_WAVE
SEED = 2026


async def wreak_havoc(server, tables, lesson):
    """Plays every game to its end, and gives the times at which the server was dead."""
    waiting, server_is_up, kills = iter(tables), asyncio.Event(), []

    async def play_through():
        for table in waiting:
            await table.play(server_is_up)

    async with asyncio.timeout(WAVE_SECONDS):
        server_is_up.set()
        playing = asyncio.gather(
            lesson.keep_pausing(server_is_up),
            lesson.do_homework(server_is_up),
            *(play_through() for _ in range(PLAYING_AT_ONCE)),
        )
        for total in KILL_AT:
            while sum(table.last for table in tables) < total and not playing.done():  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            server_is_up.clear()
            server.stop()
            kills.append(datetime.now(UTC))
            await asyncio.to_thread(server.start)
            server_is_up.set()
        await playing
    return kills


def check(table, database, boards):
    """Compare a stored game with its clients and its rules. Return when it began and ended."""
    game_id, winner, seats, dice, finish, side, jumps, deal = database.execute(
        "SELECT id, winner, seats, dice, finish, side, jumps, deal FROM game_game WHERE code = ?",
        [table.code],
    ).fetchone()
    rows = database.execute(
        "SELECT number, seat, die1, die2, square, decision, created_at FROM game_move"
        " WHERE game_id = ? ORDER BY number",
        [game_id],
    ).fetchall()
    stored = [
        (number, seat, [die for die in thrown if die], square, as_sent(decision))
        for number, seat, *thrown, square, decision, _ in rows
    ]
    rules, jumps = {"seats": seats, "dice": dice, "finish": finish}, json.loads(jumps)
    board, dealt = Board(side, jumps), json.loads(deal).get("hands")
    assert rules.items() <= ({"seats": seats} | table.choices).items(), table.code
    assert table.choices["board"] == "surprise" or board == boards[table.choices["board"]]
    rules["board"] = {"side": side, "jumps": jumps}
    for client in table.clients:
        assert client.moves == stored, table.code
        assert rules.items() <= client.rules.items(), table.code
        assert (client.state["winner"], client.dealt) == (winner, dealt), table.code
    if "questions" in table.choices:
        check_answers(table, stored, Questions.rules(seats, dice, finish, board))
    elif "hand" in table.choices:
        check_hands(table, stored, tactics_rules(seats, finish=finish, board=board), dealt)
    else:
        game = SnakesLadders(players=seats, board=board, dice=dice, finish=finish)
        assert [game.play(*move[2]) for move in stored] == [
            *(
                f"¡Jugador {seat} está en la casilla {square}!"
                for _, seat, _, square, _ in stored[:-1]
            ),
            f"¡Jugador {winner} Gana!",
        ], table.code
    return [datetime.fromisoformat(rows[end][-1]).replace(tzinfo=UTC) for end in (0, -1)]


def as_sent(decision):
    fields = json.loads(decision or "{}")
    fields.pop("question", None)
    return fields.get("drawn") or fields or None


def check_squares(table, stored, rules):
    replayed = rules.replay(move[2] for move in stored)
    assert [(it.seat, it.square) for _, it in replayed] == [move[1:4:2] for move in stored]
    assert replayed[-1].state.winner == table.clients[0].state["winner"], table.code


def check_answers(table, stored, rules):
    """Each move answers the one question that was shown for it, as one of the clients did."""
    check_squares(table, stored, rules)
    robots = [player["robot"] for player in table.clients[0].state["players"]]
    for number, seat, thrown, _, asked in stored:
        left, right = factors(asked["text"])
        assert asked["correct"] == (asked["given"] == str(left * right)) == (len(thrown) == 2)
        if not robots[seat - 1]:
            assert asked["text"] == table.questions[number - 1]["text"], table.code
            assert asked["given"] in table.answers[number - 1], table.code
    table.counts["typed answers" if "answering" in table.choices else "answers"] += len(stored)


def check_hands(table, stored, rules, hands):
    check_squares(table, stored, rules)
    for _, seat, (played,), _, drawn in stored:
        hands[seat - 1].remove(played)
        hands[seat - 1].append(drawn)
    last_seen = [player["hand"] for player in table.clients[0].state["players"]]
    assert last_seen == list(map(sorted, hands)), table.code
    table.counts["dice chosen"] += len(stored)


def test_every_client_ends_with_exactly_the_stored_moves(new_server, visit):
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(ceiling, 10_000), ceiling))
    server, counts, began = new_server(rig={"computer_pause": 0.002}), Counter(), time.monotonic()
    people = [visit(server.url) for _ in range(6)]
    boards = draw_boards(people[0])

    while counts["moves"] < MOVES:
        seeds = [f"{SEED} {counts['games'] + game}" for game in range(GAMES_PER_WAVE)]
        others = [random_table(server, people, boards, counts, seed) for seed in seeds]
        # The first wave's class has questions, so that even a short run checks a report.
        kinds = (KINDS, [QUESTIONS, TYPED]) if counts["games"] else ([QUESTIONS], [TYPED])
        with closing(Lesson(server, PUPILS, boards, counts, seeds[0], *kinds)) as lesson:
            tables = lesson.tables + others
            kills = asyncio.run(wreak_havoc(server, tables, lesson))
            tables += lesson.homework_tables.values()
            with server.sqlite() as database:
                spans = [check(table, database, boards) for table in tables]
                (stored,) = database.execute("SELECT COUNT(*) FROM game_move").fetchone()
            lesson.check()
        in_play = sum(any(first < kill < last for first, last in spans) for kill in kills)
        counts.update(games=len(tables), moves=sum(one.last for one in tables), kills=in_play)
        print(
            f"\nAfter {time.monotonic() - began:.0f} s: {dict(sorted(counts.items()))}", flush=True
        )
        assert stored == counts["moves"]
        assert in_play

    faults = ["drops", "repeats", "refused: stale", "long absences", "whole games missed"]
    moves = ["answers", "typed answers", "answers from own sets", "dice chosen"]
    assert [name for name in (*faults, *moves, "pauses", "homework done") if not counts[name]] == []
