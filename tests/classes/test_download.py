"""The workbook's button, in a real browser."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.chromium import hand_over
from tests.support.classes import scripted_class


def test_it_says_that_the_file_is_coming_and_six_clicks_ask_once(server, new_page):
    with scripted_class(server.url, questions="times", title="4º A") as room:
        page, waiting = new_page(), []
        hand_over(room.fill(2).teacher, page)
        page.goto(f"{server.url}/c/{room.code}/report/")
        # Playwright sets an attribute on its handler, which a built-in method does not allow.
        page.route("**/report.xlsx*", lambda route: waiting.append(route))  # noqa: PLW0108
        for _ in range(6):
            page.dispatch_event("#download", "click")
        expect(page.locator("#download")).to_have_text("Preparing the file…")
        with page.expect_download() as download:
            (request,) = waiting
            request.continue_()
        assert download.value.suggested_filename == "4º A.xlsx"
        with download.value.path().open("rb") as file:
            assert load_workbook(file)["Pupils"].max_row == 3
        expect(page.locator("#download")).to_have_text("Download .xlsx")
