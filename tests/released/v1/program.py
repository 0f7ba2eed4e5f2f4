"""Somebody's program, written against the release. It prints its results as JSON. Never edit it."""

import json
import os
import random

import django
from django.core.management import call_command

from game import SnakesLadders
from game.core import board, geometry, odds, rules

os.environ["DJANGO_SETTINGS_MODULE"] = "snakes_site.settings"
django.setup()
call_command("migrate", verbosity=0)

from game import records, services  # noqa: E402
from game.errors import RefusedError  # noqa: E402
from game.models import Game, Mode, Move, Status, display_name, move_count  # noqa: E402

chance = random.Random(7)
THROWS = [(1 + int(chance.random() * 6), 1 + int(chance.random() * 6)) for _ in range(300)]


def told(outcome):
    state, throw = outcome
    return (
        f"{throw.seat} threw {throw.dice}: {throw.steps} {throw.jump} {throw.square}; "
        f"{state.squares} {state.turn} {state.winner} {odds.first_seat_odds(state):.6f}"
    )


def failure(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except RefusedError as error:
        return str(error.reason)
    except (TypeError, ValueError, rules.GameOverError) as error:
        return type(error).__name__
    return None


def core():
    history = [rules.advance(rules.State(), *THROWS[0])]
    while not history[-1].state.winner:
        history.append(rules.advance(history[-1].state, *THROWS[len(history)]))
    spanish, english = SnakesLadders(), SnakesLadders("en")
    return {
        "history": [told(outcome) for outcome in history],
        "replayed": rules.replay(THROWS[: len(history)]) == tuple(history),
        "bounce": told(rules.advance(rules.State((97, 50), 1), die1=1, die2=3)),
        "sentences": [
            f"{spanish.play(*dice)} {english.play(*dice)}" for dice in THROWS[: len(history) + 1]
        ],
        "class state": spanish.state == history[-1].state,
        "failures": [
            failure(rules.advance, history[-1].state, 1, 2),
            failure(rules.advance, rules.State(), 0, 2),
            failure(rules.advance, rules.State(), "1", 2),
            failure(SnakesLadders, language="xx"),
        ],
        "other": [rules.other(seat) for seat in rules.SEATS],
        "jumps": str(sorted({**board.LADDERS, **board.SNAKES}.items())),
        "odds": [round(odds.thrower_odds(*pair), 6) for pair in [(0, 0), (50, 97), (98, 3)]],
        "centres": [geometry.coordinates(geometry.centre(square)) for square in (1, 11, 100)],
        "tokens": [geometry.coordinates(place) for place in geometry.token_places((5, 5))],
        "drawn": [type(geometry.ladder(2)).__name__, type(geometry.snake(16)).__name__],
    }


def read(code):
    (record,) = records.load([code])
    return record


def summary(code):
    game = read(code)
    return {
        "game": f"{game.mode} {game.status} {game.turn} {game.last} {game.state.squares}",
        "score": game.score,
        "seats": [
            f"{seat.number} {seat} {seat.is_computer} {seat.earlier_wins} {sorted(seat.browsers)}"
            for seat in game.seats
        ],
        "ana": game.seats_of("ana"),
        "stamped": records.stamps([code, "MISSING"]) == [game.stamp, None],
    }


def stored():
    results = {}
    code = services.create_game(browser="ana", name="Ana").code
    results["waiting"] = summary(code)
    results["too soon"] = failure(services.roll, game=read(code), seats=[1], after=0)
    results["joined"] = [
        services.join_game(game=read(code), browser=browser) for browser in ("ana", "ben", "eva")
    ]
    results["refused"] = [
        failure(services.roll, game=read(code), seats=seats, after=after)
        for seats, after in [([], 0), ([2], 0), ([1], 4)]
    ]
    fair = services.roll(game=read(code), seats=[1], after=0)
    expected = rules.advance(rules.State(), *fair.outcome.throw.dice)
    results["fair"] = [fair.game_id == read(code).id, fair.number, fair.outcome == expected]
    results["dice"] = [die in rules.FACES for die in services.throw_dice()]
    first = services.Roll(fair.game_id, 1, rules.advance(rules.State(), *THROWS[0]))
    results["raced"] = services.store_rolls([first, first])
    while (game := read(code)).status is Status.PLAYING:
        # The dice are the program's own, so it builds the rolls itself.
        outcome = rules.advance(game.state, *THROWS[game.last])
        services.store_rolls([services.Roll(game.id, game.last + 1, outcome)])
    results["finished"] = summary(code)
    row = Game.objects.annotate(count=move_count()).get(code=code)
    results["row"] = [row.status, row.winner, row.count, row.get_absolute_url() == f"/g/{code}/"]
    results["moves"] = [str(move) for move in Move.objects.filter(game=row)[:5]]
    results["stranger's rematch"] = services.rematch(game=read(code), browser="eva")
    following = services.rematch(game=read(code), browser="ben")
    results["followed"] = read(code).rematch == following == row.rematch.code
    results["claimed"] = [
        services.claim_seat(game=read(code), seat=1, browser=browser) for browser in ("tab", "ben")
    ]
    results["rematch"] = summary(following)
    shared = services.create_game(browser="ana").code
    results["shared"] = services.share_screen(game=read(shared), browser="ana", name="Íñigo")
    results["one screen"] = summary(shared)
    results["robot"] = summary(services.create_game(browser="eva", mode=Mode.COMPUTER).code)
    results["listed"] = [game.mode for game in records.games_of("eva")]
    results["held"] = Game.objects.held_by("ana").count()
    results["deleted"] = services.delete_games(games=Game.objects.filter(code=code))
    results["left"] = [read(code), read(following).score]
    results["names"] = [display_name(2, ""), display_name(1, "Ana")]
    return results


print(json.dumps({"core": core(), "stored": stored()}))
