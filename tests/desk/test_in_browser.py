from playwright.sync_api import expect


def test_she_keeps_her_link_opens_it_on_a_projector_and_signs_that_out_from_afar(server, new_page):
    laptop, projector = new_page(), new_page(size=(360, 640), locale="es")
    laptop.goto(f"{server.url}/classes/")
    laptop.fill("#title", "Year 3")
    laptop.press("#title", "Enter")
    laptop.click("#desk-reminder a")
    expect(laptop.locator("#desk-link")).to_be_hidden()  # The projector may be on.
    laptop.click("#keeping summary")
    link = laptop.input_value("#desk-link")
    with laptop.expect_response("**/desk/kept/"):
        laptop.click("[data-copy]")
    laptop.reload()
    expect(laptop.locator(".key.due")).to_have_count(0)

    projector.goto(link)
    expect(projector.locator("#desk")).to_be_hidden()
    projector.click("#claim")
    expect(projector.locator(".thing b")).to_have_text("Year 3")
    assert projector.url == f"{server.url}/desk/"
    assert projector.evaluate("document.documentElement.scrollWidth") == 360
    projector.goto(server.url + projector.get_attribute(".thing", "href"))
    expect(projector.locator("body.wall")).to_be_visible()

    laptop.click("#withdraw")
    laptop.click("#confirm-withdraw", delay=450)
    expect(laptop.locator("#desk-link")).not_to_have_value(link)
    expect(projector.locator("body.wall")).to_have_count(0)
