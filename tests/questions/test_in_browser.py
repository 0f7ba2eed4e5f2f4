"""A teacher makes a set on a small phone."""

import re

from playwright.sync_api import expect

from tests.play.browser.test_access import audit
from tests.questions.samples import OURS, xlsx
from tests.support.chromium import press


def choose_file(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})


def expect_refusal(page, words):
    press(page, "#save")
    expect(page.locator("#refusal")).to_contain_text(words)
    expect(page.locator("#refusal .error")).to_be_in_viewport()


def test_nothing_typed_or_chosen_is_lost_on_the_way_to_a_set(server, new_page):
    page = new_page(size=(360, 640))
    page.goto(server.url)
    page.get_by_role("link", name="For teachers").click()
    page.fill("#text", "perro - dog")
    expect_refusal(page, "Add a wrong answer")
    press(page, "#language button")
    expect(page.locator("#save")).to_have_text("Guardar las preguntas")
    page.context.set_offline(True)
    expect_refusal(page, "revisa la conexión")
    page.context.set_offline(False)
    choose_file(page, "large.csv", b"a" * 1_048_500)
    expect_refusal(page, "más de 1 MiB")
    press(page, "#remove-file")
    expect(page.locator("#text")).to_have_value("perro - dog")

    page.fill("#text", "")
    choose_file(page, "Semana.xlsx", xlsx(Lunes=OURS, Viernes=[*OURS[:2], ["¿" * 300, "x" * 120]]))
    expect_refusal(page, "La hoja «Viernes»")
    audit(page)
    page.locator("[name=reading]").last.dblclick()
    expect(page.locator("h1")).to_have_text("Semana")
    expect(page.locator(".right").first).to_contain_text("56")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    audit(page)

    page.go_back()
    rows = "".join(f"¿{n} + 1?;{n + 1};{n};;;;;;\r\n" for n in range(2000))
    choose_file(page, "Sumas.csv", rows.encode("cp1252"))
    press(page, "#save")
    expect(page.locator(".questions li")).to_have_count(2000)
    press(page, "#remove")
    page.wait_for_url("**/remove/")
    press(page, "#remove")
    expect(page.locator("#own-sets li")).to_have_text([re.compile("Semana")])
    press(page, "#own-sets .set-link")
    press(page, "#play")
    page.wait_for_url("**/g/*/")
