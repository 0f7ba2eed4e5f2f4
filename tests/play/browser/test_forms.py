"""Forms on a slow line or with no server, and what was typed into them."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.chromium import hand_over, press, switch_language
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


def test_the_name_on_the_home_page_follows_its_player_until_it_is_used(server, visit, new_page):
    page, code = new_page(), visit(server.url).create(seats=4)
    name = page.locator("#name")
    page.goto(server.url)
    name.fill("Rosa")
    expect(page.locator("#local-name")).to_have_value("Rosa")
    press(page, "#more-choices")
    page.wait_for_url("**/new/")
    expect(name).to_have_value("Rosa")
    name.fill("Rosa María")
    page.go_back()
    for typed in ("nonsense", code):
        expect(name).to_have_value("Rosa María")
        page.fill("#code", typed)
        with page.expect_navigation():
            page.press("#code", "Enter")
    press(page, "#join")
    expect(page.locator(".seats")).to_contain_text("Rosa María")
    press(page, "#one-screen")
    expect(name).to_have_value("")  # This one is for somebody else.
    name.fill("Eva")
    page.goto(server.url)
    expect(name).to_have_value("Rosa María")


def test_a_form_sent_to_no_server_on_plain_http_stays_on_its_page(server, new_page):
    page = new_page(size=(360, 640))
    notice = page.locator("#not-sent")

    def fails_and_then_works(button):
        line.is_up = False
        line.cut()
        address = page.url
        press(page, button)
        expect(notice).to_be_in_viewport(ratio=1)
        notice.click(trial=True)  # No dialog covers it.
        assert page.url == address
        line.is_up = True
        expect(notice).to_be_hidden()
        press(page, button)

    with closing(Relay(server.port)) as line:
        page.goto(f"{line.url.replace('127.0.0.1', 'game.test')}/new/")
        page.fill("#name", "Ana")
        page.check("#seats-4")
        fails_and_then_works("#new-game")
        expect(page.locator('[data-token="1"]')).to_be_attached()  # Every script has loaded.
        fails_and_then_works("#add-robot")
        press(page, "#one-screen")
        page.fill("#name", "Eva")
        fails_and_then_works("#start-one-screen")
        expect(page.locator(".seats bdi")).to_have_text(["Ana", "Robot", "Eva"])
        page.wait_for_load_state()
        switch_language(page, "es")  # The pressed button is sent too.
        expect(page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_a_refusal_is_explained_within_the_screen(server, new_page, size):
    page = new_page(size=size, locale="es")

    def refuse(field, text="W" * 200):
        page.locator(field).evaluate("(field, text) => { field.value = text }", text)
        with page.expect_navigation():
            page.locator(field).evaluate(
                "(it) => { it.form.noValidate = true; it.form.requestSubmit() }"
            )
        expect(page.locator(".error:visible").first, page.url).to_be_in_viewport(ratio=1)

    page.goto(f"{server.url}/boards/?side=6&jumps=2-13")
    refuse("#title")
    page.fill("#title", "La selva")
    press(page, "#save")
    page.wait_for_url("**/b/*/")
    refuse("#title")
    for path, field in [
        ("/classes/", "#title"),
        ("/new/", "#name"),
        ("/", "#name"),
        ("/", "#code"),
    ]:
        page.goto(server.url + path)
        refuse(field)
