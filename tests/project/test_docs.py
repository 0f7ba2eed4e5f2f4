import doctest
import json
import re

import pytest

from game import Board
from game.core.rules import Rules
from game.play import protocol
from game.play.services import seating
from tests.support.server import ROOT
from tests.support.stored import new_game, read, throw


@pytest.mark.parametrize("page", ["README.md", "docs/interface.md", "docs/tactics.md"])
def test_the_examples_run(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.django_db
def test_the_documented_update_is_a_real_one():
    example = re.search(
        r"(?s)```json(.*?)```", (ROOT / "docs/interface.md").read_text(encoding="utf-8")
    )[1]
    game = new_game(browser="ana", name="Ana", rules=Rules(board=Board(5, {7: 14})))
    seating.take_seat(game=read(game), browser="ben")
    real = protocol.encode(protocol.update(throw(game, (3, 4)), you=[2], online=[1, 2]))
    documented, real = (re.sub(r'"\d{4}-.*?"', '"a time"', text) for text in (example, real))
    assert json.loads(documented) == json.loads(real)


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            headings = (
                re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                if anchor
                else []
            )
            slugs = [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
            assert not anchor or anchor in slugs, (page.name, path, anchor)


def test_every_file_that_the_manual_names_exists():
    named = re.compile(r"`((?:game|snakes_site|templates|static|tests|tools)/[a-z_/.-]*)`")
    texts = [page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md")]
    paths = {path for text in texts for path in named.findall(text)}
    examples = {"game/locale/de/", "static/js/pages/name.js"}
    assert {path for path in paths if not (ROOT / path).exists()} == examples
