"""What the home page offers."""

import pytest
from playwright.sync_api import expect

from tests.play.browser.test_access import audit
from tests.support.chromium import PHONE


@pytest.mark.parametrize("locale", ["en", "es"])
def test_a_phone_shows_the_main_button_and_the_one_place_for_a_code(server, new_page, locale):
    page = new_page(**PHONE, locale=locale)
    page.goto(server.url)
    for part in ("#code", "#board", "#new-game"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator('[href="#code"]')).to_have_count(0)
    audit(page)


def test_each_other_game_has_a_link_that_chooses_it(server, new_page):
    page = new_page(size=(1280, 800))
    for name, preset in [
        ("Little ones", "little"),
        ("Tactics", "tactics"),
        ("Questions", "questions"),
    ]:
        page.goto(server.url)
        link = page.get_by_role("navigation", name="Other games").get_by_role("link", name=name)
        expect(link).to_be_in_viewport(ratio=1)
        link.click()
        expect(page.locator(f"#preset-{preset}")).to_be_checked()
