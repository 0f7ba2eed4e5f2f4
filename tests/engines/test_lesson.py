"""A lesson on the wall and on a pupil's device, in the engines that tests/classes leaves out."""

from math import prod
from random import Random

import pytest

from tests.engines.firefox import firefox
from tests.engines.webkit import webkit
from tests.support.chaos import factors
from tests.support.classes import scripted_class, tallies_in
from tests.support.waiting import until

READY = ("getAttribute('aria-disabled')", "false")


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_lesson_is_taught_and_another_is_attended(engine, watched_server, tmp_path):
    watched_server.script(*[(1, 2)] * 20)
    with engine(tmp_path) as page:
        teach(page, watched_server.url)
        attend(page, watched_server.url)
        assert page.errors() == []


def expect_text(page, selector, text):
    page.expect(selector, f"textContent.includes({text!r})", True)


def teach(page, url):
    page.goto(f"{url}/classes/?questions=times")
    page.click("#new-class")
    until(lambda: page.read("#class-number", "textContent"), "the wall")
    code = page.evaluate("location.pathname").split("/")[-2]
    with scripted_class(url, code=code) as room:
        room.fill(2)
        expect_text(page, "main", "Pupil 2")
        page.click("#start")
        page.expect("#toggle-pause", "type", "submit")
        room.sit_down().play(2, Random(0))
        page.click("#toggle-pause")
        expect_text(page, "#toggle-pause", "Resume")
        room.devices[0].socket.until(lambda socket: socket.state["hold"] == "paused")
        page.click("#report")
        page.expect("#report", "id", None)
        expect_text(page, "main", room.devices[0].asked["Pupil 1"][0]["text"])


def attend(page, url):
    with scripted_class(url, questions="times", size=1) as room:
        teacher, address = room.teacher, f"{url}/c/{room.code}/"
        ana = teacher.paste(["Ana", "Ben"])["Ana"]
        page.goto(address)
        page.click(f'#class-list [value="{ana}"]')
        expect_text(page, "#names", "Ana")
        teacher.does("start")
        answer_rightly(page)
        page.expect('[data-token="1"]', "dataset.square", "3")
        teacher.does("end")
        page.expect("#over", "id", "over")

        teacher.post(f"/c/{room.code}/homework/", goal=1)
        page.goto(f"{address}card/#{teacher.cards()[ana]}")
        answer_rightly(page)
        page.click("#finish-homework")
        expect_text(page, "h1", "Your homework is done!")
        assert tallies_in(teacher.report()) == {"Ana": (2, 2), "Ben": (0, 0)}


def answer_rightly(page):
    page.expect(".answer", *READY)
    right = str(prod(factors(page.read("#question-text", "textContent"))))
    options = [page.read(f".answer:nth-child({n}) .answer-text", "textContent") for n in "1234"]
    page.click(f".answer:nth-child({options.index(right) + 1})")
