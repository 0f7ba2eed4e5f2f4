"""Every move reaches every socket once, in order and in time."""

import asyncio
from dataclasses import replace
from itertools import pairwise
from unittest.mock import patch

import pytest

from game.common.broadcast import group_of
from game.play import protocol
from game.play.live import background
from game.play.live.hub import Hub
from game.play.live.layer import Channel
from game.play.live.presence import MAX_SOCKETS_PER_SEAT
from game.play.services import rolls
from tests.play.live.world import CODE, MOMENT, Page, virtually

PROMISED_SECONDS = 3
ENDLESS = [(3, 3), *[(5, 5)] * 2000]  # From 6 to the snake on 16, and round again.


def numbers(page):
    return [move["number"] for move in page.moves]


@pytest.mark.parametrize("outage", ["refusing", "hanging"])
@pytest.mark.parametrize("opened_at", [0, 0.3, 0.6, 1.4, 2.4, 2.6])
@virtually
async def test_with_redis_away_a_move_crosses_within_three_seconds(world, outage, opened_at):
    world.seat("ana", "ben")
    world.dice += ENDLESS
    world.layer.outage = outage
    here, there = world.process(), world.process()
    await asyncio.sleep(opened_at)
    ana, ben = await Page(here, "ana"), await Page(there, "ben")
    for number in range(1, 7):
        await ana.roll()
        assert ana.state["last"] == number
        await asyncio.sleep(PROMISED_SECONDS - MOMENT)
        assert numbers(ben) == numbers(ana)


@pytest.mark.parametrize("rolled_at", [0.05, 0.15, 0.25, 0.35])
@virtually
async def test_a_move_made_while_the_other_page_connects_waits_for_no_check(world, rolled_at):
    with patch.object(background, "CHECK_SECONDS", 36_000):
        world.seat("ana", "ben")
        here, there = world.process(), world.process()
        ana = await Page(here, "ana")
        world.store.load.takes, world.layer.joining_takes = 0.1, 0.2
        ben = Page(there, "ben")
        await asyncio.sleep(rolled_at)
        await ana.roll().close()  # Or her process would answer the newcomer with the latest number.
        await asyncio.sleep(0.5)
        assert numbers(ben) == [1]


@virtually
async def test_a_slow_read_does_not_take_back_a_move(world):
    world.seat("ana", "ben")
    process = world.process()
    ana = await Page(process, "ana")
    world.store.load.takes = 0.1
    ben = await Page(process, "ben")
    await ana.roll()
    await asyncio.sleep(0.2)
    assert numbers(ana) == numbers(ben) == [1]
    assert [update["last"] for update in ana.of_type("update")] == [0, 1, 1]


@virtually
async def test_a_send_that_suspends_is_not_overtaken(world):
    world.seat("ana", "ben")
    here, there = world.process(), world.process()
    ana, ben = await Page(here, "ana"), await Page(there, "ben")
    ana.delays += [1]
    await ana.roll()
    await ben.send(type="roll", after=1)
    await asyncio.sleep(2)
    assert numbers(ana) == numbers(ben) == [1, 2]


@virtually
async def test_a_game_of_any_length_catches_up_and_showing_moves_is_not_idle(world):
    world.seat("ana", "ben")
    world.dice += ENDLESS
    process = world.process()
    ana = await Page(process, "ana")
    for last in range(1000):
        ana.send(type="roll", after=last).send(type="watching", shown=last + 1)
    await ana
    assert ana.close_code is None
    assert numbers(await Page(process, "ben")) == list(range(1, 1001))


@virtually
async def test_saying_the_same_again_is_idle(world):
    world.seat("ana", "ben")
    ana = await Page(world.process(), "ana")
    await ana.roll()
    for _ in range(101):
        ana.send(type="watching", shown=1)
    assert (await ana).close_code == 4429


@virtually
async def test_a_page_can_tell_that_its_last_move_was_replaced(world):
    async def follows(process):
        return (await Page(process, "ana", after=2)).messages[0]["follows"]

    world.seat("ana", "ben")
    process = world.process()
    ana, ben = await Page(process, "ana"), await Page(process, "ben")
    await ana.roll()
    backup = world.game
    await ben.roll()
    first, lost = ana.moves
    assert ana.state["follows"] == first["at"]
    assert await follows(process) == lost["at"]

    world.store.game = backup
    restored = world.process()
    assert await follows(restored) is None
    ben = await Page(restored, "ben")
    await ben.roll()
    assert await follows(restored) == ben.moves[1]["at"] != lost["at"]


@virtually
async def test_the_rules_come_first_and_again_only_if_they_change(world):
    world.seat("ana", "ben", "eva")
    world.store.game = replace(world.game, seats=world.game.seats[:2])
    ana = await Page(world.process(), "ana")
    world.store.game = replace(world.game, rules=replace(world.game.rules, seats=2))
    await world.announce()
    await ana.roll()
    assert [update.get("rules", {}).get("seats") for update in ana.messages] == [3, 2, None]


@pytest.mark.parametrize("failure", ["send", "update", "odds", "database", "cancelled"])
@virtually
async def test_no_failure_while_entering_leaves_anything_behind(world, failure):
    world.seat("ana", "ben")
    process = world.process()

    async def fail_to_enter():
        page = Page(process, "ben")
        page.is_broken = failure == "send"
        page.delays += [1] * (failure == "cancelled")
        target = {"update": (protocol, "encoded_update"), "odds": (world.store, "solve")}
        with patch.object(*target.get(failure, (page, "send")), side_effect=RuntimeError):
            world.store.is_away = failure == "database"
            await page
            world.store.is_away = False
        if failure == "cancelled":
            page.task.cancel()
        await page
        assert page.task.done()
        assert page.close_code == 4503 or page.task.cancelled() or page.task.exception()

    await fail_to_enter()
    assert (process.rooms, await process.seats_online()) == ({}, set())
    if failure != "odds":  # An open room has them already.
        ana, healthy = await Page(process, "ana"), await Page(process, "ben")
        for _ in range(MAX_SOCKETS_PER_SEAT + 1):
            await fail_to_enter()
        assert (healthy.close_code, ana.close_code) == (None, None)
        await healthy.close()
        assert ana.column("online") == [True, False]
        await ana.close()
        assert process.rooms == {}


@virtually
async def test_a_broken_socket_costs_the_others_nothing(world):
    world.seat("ana", "ben")
    process = world.process()
    ben, ana = await Page(process, "ben"), await Page(process, "ana")
    ben.is_broken = True
    await ana.roll()
    assert (numbers(ana), ana.column("online"), ben.close_code) == ([1], [True, False], 4503)


@virtually
async def test_a_large_message_is_refused_even_if_the_server_lets_it_through(world):
    world.seat("ana", "ben")
    ana = await Page(world.process(), "ana").send(type="ping", padding="x" * 4096)
    assert ana.errors == ["bad_message"]


async def play_on_another_process(world, *throws):
    """Store moves of which this process is told nothing."""
    world.dice += throws
    for _ in throws:
        game = world.game
        await world.store.save(rolls.make_move(game=game, seats=[game.turn], after=game.last))


async def broadcast_from_elsewhere(world, **message):
    await world.layer.group_send(group_of(CODE), {"code": CODE, "process": "another", **message})
    await asyncio.sleep(MOMENT)


@virtually
async def test_a_broadcast_after_a_gap_brings_the_stored_moves_instead(world):
    world.seat("ana", "ben")
    ana = await Page(world.process(), "ana")
    await play_on_another_process(world, (1, 2), (4, 5))
    at = world.game.moves[-1].at.isoformat()
    await broadcast_from_elsewhere(
        world, type="game.moved", number=2, dice=[4, 5], at=at, by_stand_in=False, decision=None
    )
    assert [move["dice"] for move in ana.moves] == [[1, 2], [4, 5]]


@virtually
async def test_a_peer_that_is_ahead_is_caught_up_with_before_the_next_check(world):
    world.seat("ana", "ben")
    ana = await Page(world.process(), "ana")
    await play_on_another_process(world, (1, 2))
    await broadcast_from_elsewhere(world, type="game.presence", games={}, number=1)
    assert numbers(ana) == [1]


@virtually
async def test_an_open_room_follows_a_restored_database_back(world):
    world.seat("ana", "ben")
    process = world.process()
    ana, ben = await Page(process, "ana"), await Page(process, "ben")
    await ana.roll()
    backup = world.game
    await ben.roll()
    world.store.game = backup
    await asyncio.sleep(PROMISED_SECONDS)
    assert (ben.state["last"], ben.state["turn"]) == (1, 2)
    assert (await ben.roll()).errors == []
    assert world.game.last == 2


@virtually
async def test_a_crowd_that_catches_up_shares_the_work_and_lets_other_games_move(world):
    world.seat("ana", "ben")
    await play_on_another_process(world, *ENDLESS[:500])
    process, encoded_at_each_turn = world.process(), []
    with patch.object(protocol, "move", wraps=protocol.move) as encoding:
        pages = [Page(process, "eva") for _ in range(20)]
        while not all(page.messages for page in pages):
            encoded_at_each_turn.append(encoding.call_count)
            await asyncio.sleep(0)
    assert [numbers(page) for page in pages] == [list(range(1, 501))] * 20
    assert encoding.call_count == 500
    assert max(later - earlier for earlier, later in pairwise(encoded_at_each_turn)) <= 20


@virtually
async def test_a_move_does_not_wait_behind_thousands_of_subscriptions(world):
    world.seat("ana", "ben")
    channel = Channel(world.layer)
    ana, ben = await Page(Hub(world.store, channel), "ana"), await Page(world.process(), "ben")
    world.layer.joining_takes = 0.002
    for number in range(2500):
        channel.subscribe(str(number))
    await ana.roll()
    assert numbers(ben) == [1]
