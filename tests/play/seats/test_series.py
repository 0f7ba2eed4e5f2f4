"""Rematches: who is who from game to game, and what a series survives."""

from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.common import batches
from game.core.rules import Rules
from game.core.stock import STOCK_BOARDS
from game.models import DrawnBoard, Game, Holder, Player
from game.play import refusals
from game.play.services import deletion, returning, series
from tests.support.people import Person, column, table
from tests.support.stored import at_once, finish, read

pytestmark = pytest.mark.django_db


def play(code, player, rematches):
    codes = [code]
    for _ in range(rematches):
        codes.append(player.does(finish(codes[-1]).code, "rematch"))
    return codes


def delete(*codes):
    return deletion.delete_games(games=Game.objects.filter(code__in=codes))


def lengthen(code, count):
    """Copies of a game follow it. Playing them would take a minute."""
    first = read(code)
    games = Game.objects.bulk_create(
        Game(series_id=first.series, status="playing") for _ in range(count)
    )
    for earlier, game in pairwise([Game(pk=first.id), *games]):
        game.previous_id = earlier.pk
    Game.objects.bulk_update(games, ["previous"])
    seats = [(game, seat) for game in games for seat in first.seats]
    players = Player.objects.bulk_create(
        Player(game=game, seat=seat.number, label=seat.label) for game, seat in seats
    )
    Holder.objects.bulk_create(
        Holder(player=player, browser=min(seat.browsers))
        for player, (_, seat) in zip(players, seats, strict=True)
    )
    return games[-1].code


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_seats_rotate_and_people_keep_their_token_label_and_wins(seats):
    code, *people = table(seats, token="cloud")
    tokens, wins = column(code, "token"), [0] * seats
    for turn in range(seats + 1):
        order = [(turn + place) % seats for place in range(seats)]
        assert [people[who].seats(code) for who in order] == [[n + 1] for n in range(seats)]
        assert column(code, "label") == [who + 1 for who in order]
        assert column(code, "token") == [tokens[who] for who in order]
        wins[order[finish(code).state.winner - 1]] += 1
        assert read(code).score == [wins[who] for who in order]
        code = people[0].does(code, "rematch")


def test_a_rematch_says_who_asked():
    code, ana, ben, _ = table(3)
    assert ana.is_refused(code, "rematch") is refusals.NOT_OVER
    assert ana.record(code)["rematch_by"] is None
    _, second, _ = play(code, ben, 2)
    assert [ana.record(one)["rematch_by"] for one in (code, second)] == [2, 1]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_series_has_one_row_on_the_home_page_and_leaves_it_whole(is_over):
    code, ana, ben = table(2)
    other = ana.create(mode="local")
    codes = play(code, ana, 2)
    if is_over:
        finish(codes[-1])
    assert [one for one in [*codes, other] if ana.lists(one)] == [codes[-1], other]
    assert "Game 3" in ana.get("/").text
    ben.does(codes[-1], "leave")
    assert not any(ben.lists(one) for one in codes)


def test_a_series_keeps_its_count_of_games_when_its_winner_leaves():
    code, *people = table(2)
    winner = people[finish(code).state.winner - 1]
    (other,) = set(people) - {winner}
    winner.does(code, "leave")
    other.does(code, "rematch")
    assert "Game 2" in other.get("/").text


def test_a_visitor_cannot_ask_for_one():
    code, *_ = table(2)
    assert Person().is_refused(finish(code).code, "rematch") is refusals.NOT_A_PLAYER


@pytest.mark.parametrize("per_transaction", [1, 100])
@pytest.mark.parametrize("gone", [[1], [1, 2], [1, 3], [0, 2]])
def test_deleted_games_leave_one_unbroken_series(gone, per_transaction, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", per_transaction)
    code, ana, _, _ = table(3)
    codes = play(code, ana, 4)
    kept = [one for index, one in enumerate(codes) if index not in gone]
    link, score = ana.link(kept[0]), read(codes[-1]).score
    assert delete(*set(codes) - set(kept)) == len(gone)
    assert [ana.does(one, "rematch") for one in kept[:-1]] == kept[1:]
    assert (Game.objects.count(), read(codes[-1]).score) == (len(kept), score)
    tablet = Person()
    tablet.claims(kept[0], link)
    assert [tablet.seats(one) for one in kept] == [ana.seats(one) for one in kept]


def test_a_series_goes_on_if_its_latest_game_is_deleted():
    code, ana, _ = table(2)
    _, second = play(code, ana, 1)
    score = read(second).score
    delete(second)
    assert read(ana.does(code, "rematch")).score == score


def test_an_old_link_costs_the_same_few_queries_after_a_thousand_rematches():
    def claim(rematches):
        code, ana, _ = table(2)
        latest, link, tablet = lengthen(finish(code).code, rematches), ana.link(code), Person()
        with CaptureQueriesContext(connection) as queries:
            tablet.claims(code, link)
            ana.does(code, "rematch", to="latest")
        count = sum("INSERT" not in query["sql"] for query in queries)  # Those go in batches.
        assert len(queries) - count < 5
        assert (tablet.seats(latest), ana.does(code, "rematch", to="latest")) == ([1], latest)
        return count

    assert claim(1000) == claim(2)


def test_the_first_link_offers_the_current_game_at_once():
    code, ana, _ = table(2)
    *_, latest = play(code, ana, 3)
    visitor = Person()
    assert 'name="to" value="latest"' in visitor.get(f"/g/{code}/").text
    assert visitor.does(code, "rematch", to="latest") == latest


def test_a_seat_claimed_while_a_rematch_is_being_made_is_kept():
    code, ana, ben = table(2)
    as_ben_read_it, tablet = finish(code), Person()
    tablet.claims(code, ana.link(code))
    assert tablet.seats(series.play_again(game=as_ben_read_it, browser=ben.browser)) == [2]


@pytest.mark.django_db(transaction=True)
def test_claims_that_race_a_rematch_all_reach_it():
    code, _, ben = table(2)
    game = finish(code)

    def write(index):
        if index == 3:
            return series.play_again(game=game, browser=ben.browser)
        return returning.share_seat(game=game, seat=1, browser=f"tablet {index}")

    following = at_once(7, write)[3]
    assert read(following).seat(2).browsers == read(code).seat(1).browsers
    assert len(read(following).seat(2).browsers) == 7


class TestPlayingAgainDifferently:
    def test_the_given_choices_change_and_the_rest_and_the_cups_stay(self):
        code, ana, _ = table(2, dice=1)
        first = finish(code)
        second = read(ana.does(code, "rematch", board="small", finish="reach", seats=5))
        assert second.rules == Rules(2, 1, "reach", STOCK_BOARDS["small"])
        assert (second.series, second.score) == (first.series, first.score[::-1])
        assert read(ana.does(finish(second).code, "rematch")).rules == second.rules

    def test_whoever_asks_second_follows_the_first(self):
        code, ana, ben = table(2)
        finish(code)
        assert ana.does(code, "rematch", board="small") == ben.does(code, "rematch", board="none")

    @pytest.mark.parametrize("choice", [{"board": "huge"}, {"dice": 3}, {"finish": "never"}])
    def test_a_bad_choice_makes_no_rematch(self, choice):
        code, ana, _ = table(2)
        finish(code)
        assert ana.post(f"/g/{code}/rematch/", choice).status_code == 400
        assert read(code).rematch is None

    def test_a_deleted_board_is_kept_and_is_checked_against_the_new_dice(self):
        wall = DrawnBoard.objects.create(side=5, jumps=[[head, 1] for head in range(10, 16)])
        code, ana, _ = table(2, board=wall.code)
        first = finish(code)
        wall.delete()
        assert ana.post(f"/g/{code}/rematch/", {"dice": 1}).status_code == 400
        assert read(ana.does(code, "rematch", finish="reach")).rules.board == first.rules.board
