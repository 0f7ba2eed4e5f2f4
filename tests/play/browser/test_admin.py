"""The admin panel in a real browser, against a real server."""

import csv
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.games import EVENTFUL
from tests.support.server import run
from tests.support.visitor import play_out, take_turn
from tests.support.waiting import until

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LIST = "/admin/game/game/"


@pytest.fixture
def site(new_server):
    server = new_server()
    account = ["--username", "host", "--email", "", "--noinput"]
    server.manage("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD="a long one")
    return server


def log_in(page, site):
    page.goto(f"{site.url}/admin/")
    page.fill("#id_username", "host")
    page.fill("#id_password", "a long one")
    page.keyboard.press("Enter")
    expect(page.locator("#in-play")).to_be_visible()
    return page


def places(page):
    return page.eval_on_selector_all(
        "#board [data-token]",
        "tokens => tokens.map(one => [+one.dataset.square, one.getAttribute('transform')])",
    )


def test_a_host_finds_a_live_game_steps_through_it_and_gives_a_seat_back(site, pair, new_page):
    site.script(*EVENTFUL)
    code, ana, ben = pair(site)
    sockets = ana.open(code), ben.open(code)
    for _ in range(4):
        take_turn(*sockets)
    page = log_in(new_page(timezone_id="America/Mexico_City"), site)
    expect(page.locator(".figure").first).to_have_text("1")
    expect(page.locator("#people-online .figure")).to_have_text("2")
    expect(page.locator("#footer")).to_have_text("Time zone: America/Mexico_City")
    page.context.clear_cookies(name="admin_zone")
    page.reload(wait_until="commit")
    expect(page.locator("#footer")).to_have_text("Time zone: America/Mexico_City")

    page.get_by_role("searchbox").fill("ben ana")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="Online")).to_have_count(2)
    page.get_by_role("link", name=code).click()
    expect(page.locator(".presence")).to_have_text(["Online", "Online"])
    page.get_by_role("button", name="Previous move").click()
    expect(page.locator("#caption")).to_contain_text("ends on 6. ▼ Snake 16 → 6")
    page.locator("#move").press("Home")
    assert [square for square, _ in places(page)] == [0, 0]
    page.locator("#moves").get_by_role("link", name="2", exact=True).click()
    stepped_to = places(page)
    assert [square for square, _ in stepped_to] == [14, 31]
    page.reload()
    assert places(page) == stepped_to

    page.get_by_role("link", name=re.compile("Change the name.*Ana")).click()
    page.get_by_role("textbox", name="Name").fill("Anita")
    page.keyboard.press("Enter")
    expect(page.locator(".messagelist")).to_contain_text("now called Anita")
    sockets[1].until(lambda socket: socket.column("name") == ["Anita", "Ben"])

    page.get_by_role("link", name=re.compile("New private link.*Ben")).click()
    expect(page.get_by_text("This player is online now")).to_be_visible()
    page.get_by_role("button", name="Make a new link").click()
    page.wait_for_load_state()
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied!")
    link = page.input_value("#private-link")
    phone = new_page()
    phone.goto(link)
    phone.locator("main form button").first.click()
    phone.wait_for_url(f"**/g/{code}/")
    assert phone.request.get(f"{site.url}/g/{code}/record.json").json()["you"] == [2]
    assert ben.record(code)["you"] == []
    assert link.split("#")[1] not in site.log


def test_eleven_hundred_games_are_exported_then_deleted_while_others_play(site, pair, new_page):
    options = json.dumps({"count": 1100, "moves": 40})
    seeded = run(sys.executable, "-m", "benchmarks.seed", options, **site.settings)
    seeded.check_returncode()
    page = log_in(new_page(), site)
    page.goto(f"{site.url}{LIST}?q=name")
    with page.expect_download() as download:
        page.click("#export")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert len({row["Code"] for row in csv.DictReader(file)}) == 1100

    page.check("#action-toggle")
    page.get_by_role("button", name="Select all 1100").click()
    page.select_option("[name=action]", "delete_selected")
    page.get_by_role("button", name="Go").click()
    expect(page.locator("h1")).to_have_text("Delete 1100 games?")
    deleted, steps = Event(), []
    page.on("request", lambda request: request.method == "POST" and steps.append(request))

    def keep_playing():  # A roll that is refused fails `take_turn`.
        while not deleted.is_set():
            code, ana, ben = pair(site)
            play_out(ana.open(code), ben.open(code))

    with ThreadPoolExecutor(1) as pool:
        try:
            with site.sqlite() as database:  # A busy database makes the first step run out.
                database.execute("BEGIN IMMEDIATE")
                page.get_by_role("button", name="Yes, delete").click(no_wait_after=True)
                until(lambda: site.log.count("A batch waits") >= 2, "two failed attempts", 60)
            playing = pool.submit(keep_playing)
            done = page.locator(".messagelist")
            expect(done).to_have_text("Deleted 1100 games.", timeout=120_000)
        finally:
            deleted.set()
        playing.result()
    expect(page.locator("#result_list")).to_have_count(0)
    assert len(steps) > 1


def test_every_page_fits_a_phone_and_axe_finds_nothing(site, visit, new_page):
    family = visit(site.url)
    names = {"name": "W" * 40, "name2": "Ángel Muñoz"}
    code = family.create(mode="local", seats=6, **names)
    socket = family.open(code)
    site.script(*EVENTFUL)
    for _ in range(8):
        take_turn(socket)

    def audit(page):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        results = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
        assert results.response["passes"]
        assert results.violations_count == 0, page.url + results.generate_report()

    for size, locale, scheme in [((360, 640), "es", "dark"), ((1280, 800), "en", "light")]:
        page = log_in(new_page(size=size, locale=locale, color_scheme=scheme), site)
        audit(page)
        for path in (
            f"{LIST}1/change/",
            *(f"{LIST}1/seats/1/{it}/" for it in ("link", "name")),
            LIST,
        ):
            page.goto(site.url + path)
            audit(page)
        page.check("#action-toggle")
        page.select_option("[name=action]", "delete_selected")
        with page.expect_navigation():
            page.click("[name=index]")
        audit(page)


def test_no_list_runs_off_a_phone(site, visit, new_page):
    teacher, title = visit(site.url), "Las capitales de América del Sur"
    teacher.post("/boards/", side=6, jumps="2 13", title=title)
    teacher.post("/questions/", title=title, text="Pregunta\tRespuesta\na\tb\nc\td\ne\tf")
    teacher.post("/classes/", title=title)
    page = log_in(new_page(size=(360, 640), locale="es"), site)
    for model in ("classes/classroom", "questions/questionset", "game/drawnboard", "auth/user"):
        page.goto(f"{site.url}/admin/{model}/")
        assert page.locator("#result_list").evaluate("(list) => list.scrollWidth") <= 360, model


def double_click(page, site, button):
    """Click twice while the first request waits for the database. Return how many were sent."""
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.wait_for_load_state()
    box = page.get_by_role("button", name=button).bounding_box()
    with page.expect_event("load"), site.sqlite() as database:
        database.execute("BEGIN IMMEDIATE")
        page.mouse.dblclick(box["x"] + 9, box["y"] + 9, delay=80)
    return len(sent)


@pytest.mark.parametrize(("has_scripts", "requests"), [(True, 1), (False, 2)])
def test_a_double_click_does_the_same_as_one(site, pair, new_page, has_scripts, requests):
    code, _, ben = pair(site)
    page = log_in(new_page(java_script_enabled=has_scripts), site)
    page.goto(f"{site.url}{LIST}1/seats/2/link/")
    sent = double_click(page, site, "Make a new link")
    expect(page.locator("#private-link")).to_be_visible()
    assert sent == requests
    ben.post(f"/seat/{code}/", token=page.input_value("#private-link").split("#")[1])
    assert ben.record(code)["you"] == [2]

    page.goto(site.url + LIST)
    page.check("[name=_selected_action]")
    page.select_option("[name=action]", "delete_selected")
    page.get_by_role("button", name="Go").click()
    assert double_click(page, site, "Yes, delete") == requests
    expect(page.locator(".messagelist li").last).to_have_text("Deleted 1 game.")
    with site.sqlite() as database:
        assert database.execute("SELECT count(*) FROM django_admin_log").fetchone() == (2,)
