"""Presence, reactions, and seats that change hands."""

import asyncio
from datetime import datetime
from unittest.mock import patch

from django.utils import timezone

from game.play.live.background import CHECK_SECONDS
from game.play.live.presence import EXPIRY_SECONDS
from game.play.live.reactions import REACTION_SECONDS, REACTIONS_IN_A_ROW
from tests.play.live.world import CODE, Page, browser_of, virtually

SIX = ("ana", "ben", "eva", "dan", "ida", "leo")


@virtually
async def test_six_players_on_three_processes_see_each_other(world):
    world.seat(*SIX)
    processes = [world.process() for _ in range(3)]
    pages = [await Page(process, name) for process, name in zip(processes * 2, SIX, strict=True)]
    assert [page.column("online") for page in pages] == [[True] * 6] * 6
    await pages.pop().close()
    await asyncio.sleep(60)
    assert [page.column("online") for page in pages] == [[*[True] * 5, False]] * 5
    assert await world.process().seats_online() == set()
    assert await processes[0].seats_online() == {(CODE, seat) for seat in range(1, 6)}


@virtually
async def test_a_player_on_a_silent_process_is_away_until_it_speaks_again(world):
    world.seat("ana", "ben")
    ana, _ = await Page(world.process(), "ana"), await Page(world.process(), "ben")
    world.layer.outage = "refusing"
    await asyncio.sleep(EXPIRY_SECONDS + CHECK_SECONDS)
    assert ana.column("online") == [True, False]
    world.layer.outage = None
    await asyncio.sleep(2 * CHECK_SECONDS)
    assert ana.column("online") == [True, True]


@virtually
async def test_pages_that_connect_together_are_announced_in_one_message(world):
    world.seat(*SIX)
    process = world.process()
    await Page(process, SIX[0])
    with patch.object(world.layer, "group_send", wraps=world.layer.group_send) as send:
        await asyncio.gather(*(Page(process, name) for name in SIX[1:]))
    ((_, message),) = [call.args for call in send.call_args_list]
    assert sorted(message["games"][CODE].connected) == [1, 2, 3, 4, 5, 6]


@virtually
async def test_a_player_is_last_seen_when_their_page_closed(world):
    world.seat("ana", "ben")
    process = world.process()
    ana, ben = await Page(process, "ana"), await Page(process, "ben")
    assert ana.column("seen") == [None, None]
    before = timezone.now()
    await ben.close()
    assert before <= datetime.fromisoformat(ana.column("seen")[1]) <= timezone.now()
    await asyncio.sleep(CHECK_SECONDS)
    assert [(one.seat, one.at >= before) for one in world.store.last_seen] == [(2, True)]


@virtually
async def test_a_later_move_on_an_unheard_process_counts_as_being_seen(world):
    world.seat("ana", "ben")
    world.layer.outage = "refusing"
    here = world.process()
    ben = await Page(here, "ben")
    await (await Page(here, "ana")).close()
    await (await Page(world.process(), "ana")).roll()
    await asyncio.sleep(CHECK_SECONDS)
    assert ben.column("seen")[0] == ben.moves[0]["at"]


@virtually
async def test_an_open_socket_gains_and_loses_a_seat(world):
    world.seat("ana", "ben")
    tablet, ben = await Page(world.process(), "tablet"), await Page(world.process(), "ben")
    for holder, you in [("tablet", [1]), ("ana", [])]:
        world.store.change_seat(1, browsers=frozenset([browser_of(holder)]))
        await world.announce()
        assert (tablet.state["you"], ben.column("online")) == (you, [bool(you), True])
    assert (await tablet.roll()).errors == ["not_seated"]


@virtually
async def test_a_reaction_reaches_every_socket_once(world):
    world.seat("ana", "ben")
    here, there = world.process(), world.process()
    pages = [await Page(here, "ana"), await Page(there, "eva"), await Page(there, "ben")]
    await pages[2].send(type="react", reaction="heart", seat=1)
    reaction = {"type": "reaction", "seat": 2, "reaction": "heart"}
    assert [page.of_type("reaction") for page in pages] == [[reaction]] * 3
    assert (await Page(here, "dan")).of_type("reaction") == []


@virtually
async def test_only_players_react_and_only_from_the_set(world):
    world.seat("ana", "ben")
    process = world.process()
    ana, eva = await Page(process, "ana"), await Page(process, "eva")
    await eva.send(type="react", reaction="heart")
    await ana.send(type="react", reaction="you smell")
    assert (eva.errors, ana.errors, eva.of_type("reaction")) == (
        ["not_seated"],
        ["bad_message"],
        [],
    )


@virtually
async def test_reactions_are_limited_for_each_seat_whatever_its_tabs(world):
    world.seat("ana", "ben")
    here, there = world.process(), world.process()
    tabs, ben = [await Page(here, "ana"), await Page(there, "ana")], await Page(here, "ben")
    for tab in tabs * 5:
        await tab.send(type="react", reaction="wow")
    assert [error for tab in tabs for error in tab.errors] == ["too_fast"] * 7
    await ben.send(type="react", reaction="sad")
    await asyncio.sleep(REACTION_SECONDS - 0.1)
    await tabs[0].send(type="react", reaction="sad")
    await asyncio.sleep(0.1)
    await tabs[1].send(type="react", reaction="luck")
    seen = [(one["seat"], one["reaction"]) for one in ben.of_type("reaction")]
    assert seen == [*[(1, "wow")] * REACTIONS_IN_A_ROW, (2, "sad"), (1, "luck")]
