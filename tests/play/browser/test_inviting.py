import segno
from playwright.sync_api import expect

from tests.support.chromium import code_of, expect_moves, invite, press, roll, switch_language


def test_copy_works_on_plain_http_where_there_is_no_share(server, new_page):
    page = new_page()
    link = invite(page, server.url.replace("127.0.0.1", "game.test"))
    assert page.evaluate("navigator.clipboard") is None
    expect(page.get_by_role("button", name="Share", exact=True)).to_be_hidden()
    press(page, "[data-copy]")
    expect(page.get_by_role("button", name="Copied!")).to_be_focused()
    page.click("#one-screen")
    page.press("#name", "ControlOrMeta+v")
    expect(page.locator("#name")).to_have_value(link)


def test_copy_and_share_where_the_browser_has_them(server, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script("navigator.share = async (data) => { window.shared = data.url; }")
    link = invite(page, server.url)
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied!")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.evaluate("shared") == link


def test_the_qr_code_and_the_spoken_code_lead_to_the_game(server, new_page):
    ana, ben = new_page(), new_page()
    link = invite(ana, server.url)
    with_each_mask = [segno.make_qr(link, mask=mask).svg_inline(border=3) for mask in range(8)]
    assert ana.get_attribute(".qr path", "d") in "".join(with_each_mask)
    ben.goto(server.url)
    ben.fill("#code", ana.text_content("#code").lower())
    ben.press("#code", "Enter")
    expect(ben.locator("#join")).to_be_visible()
    assert code_of(ben) == code_of(ana)


def test_the_private_link_carries_a_seat_through_a_change_of_language(server, two_pages, new_page):
    ana, ben = two_pages(server.url)
    ana.click("#open-menu")
    ana.click("#other-device")
    tablet = new_page()
    tablet.goto(ana.input_value("#seat-link"))
    switch_language(tablet, "es")
    tablet.get_by_role("button", name="Es mi ficha").click()
    roll(tablet)
    expect_moves(1, ana, ben, tablet)


def test_blocked_cookies_are_explained(server, new_page):
    ana, ben = new_page(), new_page()
    ben.add_init_script("Object.defineProperty(navigator, 'cookieEnabled', { value: false })")
    ben.goto(invite(ana, server.url))
    expect(ben.locator("#notice")).to_have_text("To play, allow cookies for this site.")
    ben.context.clear_cookies()
    ben.click("#join")
    expect(ben.get_by_role("heading")).to_have_text("This game needs cookies")
