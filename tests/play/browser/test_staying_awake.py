"""A screen that nobody touches must not go to sleep in the middle of a game."""

from playwright.sync_api import expect

from tests.support.chromium import choose, one_screen, switch

# Like Safari, it grants a lock only just after a tap.
WAKE_LOCK = """
    window.locks = 0;
    let wasTapped = false;
    addEventListener("click", () => { wasTapped = true; }, true);
    navigator.wakeLock.request = async () => {
        if (!wasTapped) throw new DOMException("", "NotAllowedError");
        locks++;
        return { released: false, release: async () => locks-- };
    };
"""


def test_a_table_asks_for_a_tap_and_any_tap_will_do(server, new_page):
    table = new_page(has_touch=True)
    table.add_init_script(WAKE_LOCK)
    choose(table, server.url, button="#new-screen-game")
    expect(table.locator("#tap-to-wake")).to_be_visible()
    for _ in range(2):
        table.tap("#board")
        table.wait_for_function("() => locks === 1")
    expect(table.locator("#tap-to-wake")).to_be_hidden()


def test_roll_for_me_keeps_the_screen_awake_until_it_is_turned_off(server, new_page):
    page = new_page()
    page.add_init_script(WAKE_LOCK)
    one_screen(page, server.url)
    server.script(*[(1, 2)] * 30)
    for locks in (1, 0):
        switch(page, "auto")
        page.wait_for_function(f"() => locks === {locks}")
