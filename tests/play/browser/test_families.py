"""Up to six players, a lobby, and a television as the table."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.chromium import (
    choose,
    expect_moves,
    expect_roll,
    open_as,
    play,
    press,
    roll,
    squares,
    switch,
)
from tests.support.games import SHORTEST


def sit_down(page, link, name):
    page.goto(link)
    page.fill("#name", name)
    press(page, "#join")
    expect(page.locator("#add-robot")).to_be_visible()


def add_beside(page, name):
    press(page, "#one-screen")
    page.fill("#name", name)
    press(page, "#start-one-screen")


def expect_seated(count, *pages):
    for page in pages:
        expect(page.locator(".seats li:not(.free)")).to_have_count(count)


def test_a_table_two_phones_and_two_robots_play_through_a_kill_into_a_rematch(new_server, new_page):
    server = new_server(rig={"computer_pause": 0.05})
    table = new_page(size=(1920, 1080), locale="es")
    ana, ben = new_page(size=(360, 640), locale="es"), new_page(size=(360, 640))
    table.add_init_script("navigator.wakeLock.request = async () => { window.isAwake = true; }")
    link = choose(table, server.url, "seats-6", button="#new-screen-game")
    assert table.locator(".qr").bounding_box()["height"] > 400
    expect(table.locator(".scan")).to_contain_text(server.url.removeprefix("http://"))
    sit_down(ana, link, "Ana")
    add_beside(ana, "Leo")
    expect_seated(2, ana)
    sit_down(ben, link, "Ben")
    for count in (4, 5):
        press(ben, "#add-robot")
        expect_seated(count, table, ana, ben)
    server.script(*[(1, 2)] * 5)
    press(ana, "#start")
    press(table, "#full-screen")
    for number, page in enumerate([ana, ana, ben], 1):
        roll(page)
        expect(table.locator("#log li").nth(number - 1)).to_be_attached()
    expect_moves(5, table, ana, ben)
    assert squares(table) == [3] * 5

    server.stop()
    expect(table.locator("#notice")).to_contain_text("Reconectando")
    server.start()
    server.script(*[(1, 2)] * 5, *SHORTEST[1:])  # All to 6, and Ana wins.
    for number, page in [(6, ana), (7, ana), (10, ben), *((last, ana) for last in range(11, 15))]:
        roll(page)
        expect_moves(number, table, ana, ben)
    expect(table.locator("#caption")).to_have_text("¡Ganó Ana!")
    expect(ben.locator("#caption")).to_have_text("Ana wins!")

    press(ben, "#rematch")
    expect(ana.locator("#offer")).to_have_text("Ben pidió la revancha. Empieza Leo.")
    press(ana, "#rematch")
    expect(table.locator("#caption")).to_have_text("Le toca a Leo")
    expect(table.locator(".player .name")).to_have_text(["Leo", "Ben", "Robot", "Robot", "Ana"])
    assert table.url == ana.url == ben.url != link
    assert table.evaluate("Boolean(document.fullscreenElement) && isAwake")
    expect(table.locator("#roll")).to_be_hidden()
    roll(ana)
    expect_moves(1, table)


def test_a_lobby_changes_live_and_keeps_what_a_guest_has_typed_and_chosen(server, new_page):
    ana, ben, eva = new_page(), new_page(), new_page()
    link = choose(ana, server.url, "seats-4", "preset-quick", "pick-sun", name="Ana")
    for guest in (ben, eva):
        guest.goto(link)
    expect(ben.locator("#summary")).to_have_text("Quick · 4 players · about 3 minutes")
    ben.fill("#name", "Be")
    press(ben, ".lobby summary")
    ben.check("#pick-cloud")
    ben.focus("#name")
    press(ana, "#add-robot")
    expect_seated(2, ben)
    press(ana, "#free-2")
    expect_seated(1, ben)
    ben.keyboard.press("End")
    ben.keyboard.type("n\n")
    expect_seated(2, ana)
    press(ana, "#start")
    expect(ben.locator(".player .name")).to_have_text(["Ana", "Ben"])
    tokens = ben.locator(".player .badge use")
    assert [one.get_attribute("href") for one in tokens.all()] == ["#token-sun", "#token-cloud"]
    expect(eva.locator("#watching")).to_contain_text("filled up or started")
    play([1], ana, ben, eva)


def test_labels_and_tokens_stay_with_people_through_a_series(server, two_pages):
    ana, ben = two_pages(server.url, ("", ""))
    server.script(*SHORTEST, (1, 2), *SHORTEST)
    play([1] * 5, ana, ben)
    for page in (ana, ben):
        press(page, "#rematch")
    play([1, 2, 2, 2, 2, 2], ben, ana)
    expect(ben.locator("#winner")).to_have_text("Player 1 wins!")
    expect(ben.locator(".player .name")).to_have_text(["Player 2", "Player 1"])
    expect(ben.locator(".player .wins")).to_have_text(["0", "2"])
    expect(ben.locator('[data-token="2"] use')).to_have_attribute("href", "#token-star")


def test_the_first_link_of_a_series_offers_its_current_game(server, visit, new_page):
    ana, page = visit(server.url), new_page()
    first = code = ana.create(mode="local")
    for _ in range(3):
        server.script(*SHORTEST)
        socket = ana.open(code)
        for _ in SHORTEST:
            socket.roll()
        code = ana.rematch(code)
    page.goto(f"{server.url}/g/{first}/")
    page.get_by_role("button", name="Go to the current game").click()
    page.wait_for_url(f"**/g/{code}/")


def test_look_alike_names_are_told_apart_everywhere(server, visit, new_page):
    names = ["Ana", "ana", "Maximiliano José", "Maximiliano Juan", "Eva"]
    fields = {f"name{seat}": name for seat, name in enumerate(names[1:], 2)}
    ana, page = visit(server.url), new_page(size=(360, 640))
    socket = ana.open(code := ana.create(mode="local", seats=5, name=names[0], **fields))
    page.goto(f"{server.url}/g/{code}/")
    server.script(*[(1, 2)] * 5)
    called = [
        "Ana (star)",
        "ana (moon)",
        "Maximiliano José (leaf)",
        "Maximiliano Juan (sun)",
        "Eva",
    ]
    for name in called:
        expect(page.locator("#caption")).to_have_text(f"{name}'s turn")
        socket.roll()
        expect(page.locator("#log li").last).to_contain_text(f"{name} is on square 3")
        expect(page.locator("#announcer")).to_contain_text(f"{name} is on square 3")
    assert "Ana (star)" in page.locator("#players").aria_snapshot()


@pytest.mark.parametrize("locale", ["es", "en"])
def test_six_players_fit_a_small_phone_and_can_be_told_apart_on_one_square(
    server, new_page, locale
):
    page = new_page(size=(360, 640), locale=locale)
    choose(page, server.url, "seats-6", button="#one-screen", name="W" * 40)
    server.script(*[(1, 2)] * 6)
    play([1] * 6, page)
    assert page.evaluate("document.documentElement.scrollHeight") == 640
    for part in page.locator("#board, .player, #odds, #log, #roll").all():
        expect(part).to_be_in_viewport(ratio=1)
    boxes = [one.bounding_box() for one in page.locator("[data-token] use").all()]
    assert min(box["width"] for box in boxes) > 11
    for a, b in combinations(boxes, 2):
        assert max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) > 8
    shares = page.locator(".shares > span").all_text_contents()
    assert sum(int(share.rstrip("%")) for share in shares) == 100


def test_players_who_are_away_do_not_widen_a_small_phones_page(server, visit, new_page):
    ana = visit(server.url)
    code = ana.create(seats=3)
    for _ in range(2):
        visit(server.url).join(code)
    page = open_as(ana, code, new_page(size=(360, 640), locale="es"))
    expect(page.locator(".away .when").last).not_to_be_empty()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_six_unnamed_players_keep_their_numbers_in_spanish(server, new_page):
    page = new_page(size=(360, 640), locale="es")
    choose(page, server.url, "seats-6", button="#one-screen")
    server.script(*[(3, 4)] * 6, *[(6, 6), (1, 1), (6, 6), (2, 2)])  # All to 14, then a win.
    cut = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).length"
    for moves in (6, 4):
        play([1] * moves, page)
        assert page.locator(".player :is(.name, bdi)").evaluate_all(cut) == 0
    expect(page.locator("#trophy")).to_be_visible()
    assert page.locator(".player :is(.name, bdi)").evaluate_all(cut) == 0


def test_five_robots_are_each_acted_out_in_turn(new_server, new_page):
    server, page = new_server(), new_page(animated=True)  # With Robot's real pauses.
    choose(page, server.url, "seats-6", button="#new-computer-game")
    switch(page, "fast")
    page.evaluate("""() => {
        window.captions = new Set();
        const caption = document.querySelector("#caption");
        new MutationObserver(() => captions.add(caption.textContent))
            .observe(caption, { childList: true });
    }""")
    server.script(*[(1, 2)] * 6)
    roll(page)
    expect_moves(6, page)
    expect_roll(page)
    rolling = [line for line in page.evaluate("[...captions]") if line.startswith("Robot")]
    for token in ("moon", "leaf", "sun", "heart", "cloud"):
        assert f"Robot ({token}) rolls…" in rolling
