"""Forms on a slow line or with no server, and what was typed into them."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.chromium import hand_over, press
from tests.support.relay import Relay


def test_a_slow_answer_does_not_put_back_an_older_lobby(server, visit, new_page):
    ana, page, held = visit(server.url), new_page(), []
    code = ana.create(name="Ana", seats=5)
    hand_over(ana, page)
    page.goto(f"{server.url}/g/{code}/")
    page.route("**/robot/", lambda route: held.append((route, route.fetch())))
    names = page.locator(".seats bdi")
    press(page, "#add-robot")
    expect(names).to_have_text(["Ana", "Robot"])
    visit(server.url).join(code, name="Ben")
    expect(names).to_have_text(["Ana", "Robot", "Ben"])

    page.route(page.url, lambda route: None)  # No later refresh can repair the list.
    page.evaluate("document.addEventListener('refreshed', () => { window.answered = true })")
    ((route, answer),) = held
    route.fulfill(response=answer)
    page.wait_for_function("() => window.answered")
    assert names.all_text_contents() == ["Ana", "Robot", "Ben"]
