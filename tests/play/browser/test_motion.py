import math

import pytest
from playwright.sync_api import expect

from game.core.board import KATA_BOARD
from tests.support.chromium import (
    animate,
    code_of,
    expect_moves,
    expect_roll,
    one_screen,
    play,
    roll,
    squares,
)
from tests.support.games import EVENTFUL, SHORTEST

# Notes what the page shows each time that token 1 is drawn somewhere.
RECORD_FRAMES = """() => {
    const token = document.querySelector('[data-token="1"]');
    const text = (selector) => document.querySelector(selector).textContent;
    window.frames_ = [];
    new MutationObserver(() => {
        const { e: x, f: y } = token.transform.baseVal.getItem(0).matrix;
        const shown = [token.dataset.square, document.title, text("#log"), text("#winner"),
                       text(".players"), text("#odds"), text("#announcer")];
        frames_.push({ x, y, caption: text("#caption"), shown: shown.join("|") });
    }).observe(token, { attributeFilter: ["transform"] });
}"""
CURVE = """(path, count) => Array.from({ length: count + 1 }, (_, index) => {
    const { x, y } = path.getPointAtLength(path.getTotalLength() * index / count);
    return [x, y];
})"""
PIPS = """(die) => [...die.querySelectorAll("circle")]
    .filter((pip) => pip.getBoundingClientRect().width)
    .map((pip) => [pip.cx.baseVal.value, pip.cy.baseVal.value])"""


@pytest.fixture
def page(server, new_page):
    return one_screen(new_page(), server.url)


def square_at(x, y):
    row, column = 9 - int(y // 100), int(x // 100)
    return row * 10 + (10 - column if row % 2 else column + 1)


def film(page, server, throws):
    """The frames of the last of these throws."""
    server.script(*throws)
    play([1] * (len(throws) - 1), page)
    animate(page)
    page.evaluate(RECORD_FRAMES)
    play([1], page)
    return page.evaluate("frames_")


def test_each_face_shows_its_own_pips(page, server):
    server.script((1, 2), (3, 4), (5, 6))
    for faces in [(1, 2), (3, 4), (5, 6)]:
        animate(page, faces == (1, 2))
        play([1], page)
        for face, die in zip(faces, page.locator("#dice .die").all(), strict=True):
            pips = {(x - 30, y - 28) for x, y in die.evaluate(PIPS)}
            assert len(pips) == face
            assert pips == {(-x, -y) for x, y in pips}


def test_every_curve_starts_and_ends_well_inside_its_squares(page):
    for start, end in KATA_BOARD.jumps.items():
        ends = page.locator(f"#jump-{start}").evaluate(CURVE, 1)
        assert [square_at(*point) for point in ends] == [start, end]
        assert all(25 < coordinate % 100 < 75 for point in ends for coordinate in point)


def test_a_token_slides_along_the_snake_as_it_is_drawn(page, server):
    frames = film(page, server, [(5, 5), (5, 5), (3, 3), (4, 4), (3, 3), (5, 5), (6, 6)])
    assert squares(page)[0] == 19  # By 10, 20, 26, 34, 40, 50 and the snake on 62.
    curve = page.locator("#jump-62").evaluate(CURVE, 1000)
    sliding = [(f["x"], f["y"]) for f in frames if "snake" in f["caption"] and 420 < f["y"] < 800]
    assert sliding
    assert all(min(math.dist(place, point) for point in curve) < 1 for place in sliding)
    assert max(abs(x - curve[0][0]) for x, _ in sliding) > 20  # The straight way is straight down.


def test_a_token_hops_through_every_square_and_turns_round_at_100(page, server):
    frames = film(page, server, EVENTFUL[:8])
    rest = (frames[-1]["x"] % 100, frames[-1]["y"] % 100)
    landings = [square_at(f["x"], f["y"]) for f in frames if (f["x"] % 100, f["y"] % 100) == rest]
    path = [square for i, square in enumerate(landings) if landings[i - 1 : i] != [square]]
    assert path[-6:] == [97, 98, 99, 100, 99, 80]
    assert "Too many! Bounce back" in {frame["caption"] for frame in frames}


def test_nothing_gives_the_result_away_before_the_token_arrives(page, server):
    frames = film(page, server, SHORTEST)
    moving = [frame for frame in frames if frame["shown"] == frames[0]["shown"]]
    arrived = frames[len(moving)]  # The first frame in which anything but the token differs.
    expect(page.locator(".confetti")).to_be_attached()
    assert len(moving) >= 12
    assert not any("wins" in (frame["shown"] + frame["caption"]).lower() for frame in moving)
    assert (square_at(arrived["x"], arrived["y"]), "wins!" in arrived["shown"]) == (100, True)


class TestMovesFromElsewhere:
    @pytest.fixture
    def socket(self, server, visit, page):
        ana = visit(server.url)
        code = ana.create(mode="local")
        page.goto(f"{server.url}/g/{code}/")
        animate(page)
        page.evaluate(RECORD_FRAMES)
        server.script(*[(2, 2), (3, 3), *[(5, 5)] * 5])  # 4, 10, 20, 30, 40, 50, 60.
        return ana.open(code_of(page))

    @staticmethod
    def stops(page):
        shown = [int(frame["shown"].split("|")[0]) for frame in page.evaluate("frames_")]
        return sorted(set(shown) - {0})

    def test_a_few_wait_their_turn(self, page, socket):
        for _ in range(3):
            socket.roll()
        expect_moves(3, page)
        assert self.stops(page) == [4, 10, 20]

    def test_a_backlog_snaps_to_the_present_and_is_still_read_out(self, page, socket):
        page.evaluate(
            "() => { window.requestAnimationFrame = () => 0; }"
        )  # So that it falls behind.
        for _ in range(7):
            socket.roll()
        expect_moves(4, page)
        animate(page, False)
        expect_moves(7, page)
        assert len(self.stops(page)) < 7
        heard = page.locator("#announcer p").all_text_contents()
        squares_heard = [int(line.split()[-1]) for line in heard if "Rolled" in line]
        assert squares_heard == [4, 10, 20, 30, 40, 50, 60]

    def test_a_hidden_tab_does_not_animate(self, page, socket):
        page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
        socket.roll()
        expect_moves(1, page)
        assert len(page.evaluate("frames_")) == 1


def test_asking_for_less_motion_ends_the_move_that_is_under_way(page, server):
    server.script((6, 6))
    animate(page)
    page.evaluate("window.requestAnimationFrame = () => 0")  # So only skipping can end it.
    roll(page)
    expect(page.locator("#caption")).to_contain_text("rolls…")
    animate(page, False)
    expect_roll(page)
    assert squares(page) == [12, 0]


def test_sounds_play_until_muted_and_mute_is_remembered(server, new_page):
    page = new_page(animated=True)
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++")
    page.add_init_script("OscillatorNode.prototype.stop = () => {}")
    server.script((1, 2), (1, 2))
    play([1], one_screen(page, server.url))
    assert page.evaluate("notes") > 3
    page.click("#mute")
    page.reload()
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    play([1], page)
    assert page.evaluate("notes") == 0
