"""When Robot throws, and for whom."""

import asyncio
from itertools import pairwise

import pytest

from game.play.live.background import CHECK_SECONDS
from game.play.live.robots import LONGEST_WAIT, THINKING, UNWATCHED
from tests.play.live.world import CODE, ROBOT, Page, now, virtually


def pauses(world):
    gaps = [later - earlier for earlier, later in pairwise(world.throw_times)]
    return pytest.approx(gaps, abs=0.01)


async def watching(process, name):
    return await Page(process, name).send(type="watching", shown=0)


@virtually
async def test_five_robots_each_wait_until_the_page_has_shown_the_last_move(world):
    world.seat("ana", *[ROBOT] * 5)
    ana = await watching(world.process(), "ana")
    await ana.roll()
    animations = [0.2, 3, 1, 0, 4]
    for shown, seconds in enumerate(animations, 1):
        await asyncio.sleep(seconds)
        await ana.send(type="watching", shown=shown)
        await asyncio.sleep(THINKING)
    await asyncio.sleep(60)
    assert [seconds + THINKING for seconds in animations] == pauses(world)
    assert [move["seat"] for move in ana.moves] == [1, 2, 3, 4, 5, 6]


@virtually
async def test_a_stalled_page_only_slows_them(world):
    world.seat("ana", ROBOT, ROBOT)
    await (await watching(world.process(), "ana")).roll()
    await asyncio.sleep(60)
    assert pauses(world) == [LONGEST_WAIT + THINKING] * 2


@virtually
async def test_neither_a_spectator_nor_a_hidden_page_holds_them_up(world):
    world.seat("ana", ROBOT)
    process = world.process()
    ana, hidden, _ = [await watching(process, name) for name in ("ana", "ana", "eva")]
    await hidden.send(type="hidden")
    await ana.roll().send(type="watching", shown=1)
    await asyncio.sleep(60)
    assert pauses(world) == [THINKING]


@virtually
async def test_they_keep_the_pace_of_a_page_on_another_process(world):
    world.seat("ana", ROBOT)
    ana = await watching(world.process(), "ana")
    await Page(world.process(), "eva")
    await ana.roll()
    await asyncio.sleep(3)
    await ana.send(type="watching", shown=1)
    await asyncio.sleep(60)
    assert pauses(world) == [3 + THINKING]


@virtually
async def test_programs_that_set_no_pace_are_not_waited_for_on_any_process(world):
    world.seat("ana", ROBOT)
    ana, _ = await Page(world.process(), "ana"), await Page(world.process(), "ana")
    await ana.roll()
    await asyncio.sleep(UNWATCHED + THINKING)
    assert [move["seat"] for move in ana.moves] == [1, 2]


@virtually
async def test_they_finish_their_turns_with_no_page_open_and_then_the_room_closes(world):
    world.seat("ana", *[ROBOT] * 5)
    process = world.process()
    ana = await Page(process, "ana")
    await ana.roll().close()
    await asyncio.sleep(5 * (UNWATCHED + THINKING) + CHECK_SECONDS)
    assert (world.game.last, world.game.turn, process.rooms) == (6, 1, {})


@virtually
async def test_new_processes_take_up_their_turns_and_make_each_move_once(world):
    world.seat(ROBOT, ROBOT, ROBOT, "ana")
    processes = [world.process(), world.process()]
    for process in processes:
        await process.wake_robots([CODE])
    await asyncio.sleep(60)
    assert [throw.seat for _, throw, *_ in world.game.moves] == [1, 2, 3]
    assert [process.rooms for process in processes] == [{}, {}]


@virtually
async def test_they_wait_for_a_database_that_is_away_and_stop_at_a_deleted_game(world):
    world.seat(*[ROBOT] * 5, "ana")
    process = world.process()
    await process.wake_robots([CODE])
    await asyncio.sleep(UNWATCHED)
    world.store.is_away = True
    await asyncio.sleep(20)
    world.store.is_away = False
    await asyncio.sleep(UNWATCHED + THINKING)
    assert world.game.last == 1
    world.store.game, deleted_at = None, now()
    await asyncio.sleep(60)
    assert process.rooms == {}
    assert world.throw_times[-1] < deleted_at + CHECK_SECONDS


@virtually
async def test_only_throws_for_a_person_are_marked_on_every_process(world):
    world.seat("ana", "ben", ROBOT)
    ben, eva = await Page(world.process(), "ben"), await Page(world.process(), "eva")
    world.store.change_seat(1, has_stand_in=True)
    await world.announce()
    await asyncio.sleep(10)
    await ben.roll()
    await asyncio.sleep(10)
    marks = [(move["seat"], move["stand_in"]) for move in ben.moves]
    assert marks == [(1, True), (2, False), (3, False), (1, True)]
    assert eva.moves == ben.moves


@virtually
async def test_a_player_who_is_back_before_robot_throws_keeps_the_turn(world):
    world.seat("ana", "ben")
    world.store.change_seat(1, has_stand_in=True)
    await Page(world.process(), "ben")
    await asyncio.sleep(UNWATCHED)
    world.store.change_seat(1, has_stand_in=False)
    await world.announce()
    await asyncio.sleep(60)
    assert world.game.last == 0


@virtually
async def test_a_player_who_rolls_is_back(world):
    world.seat("ana", "ben")
    world.store.change_seat(1, has_stand_in=True)
    world.dice += [(2, 2)]
    ana = await Page(world.process(), "ana")
    await ana.roll()
    await asyncio.sleep(60)
    assert ([move["stand_in"] for move in ana.moves], ana.column("robot")) == ([False], [False] * 2)
