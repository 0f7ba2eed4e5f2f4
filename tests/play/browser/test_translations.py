"""The scripts' own gettext, with the catalog that the server sends."""

import pytest

from tests.support.chromium import one_screen

TRANSLATE = """async () => {
    const { gettext, ngettext } = await import("/static/js/common/translate.js");
    const wins = [0, 1, 2].map((count) => ngettext("{count} win", "{count} wins", count));
    return [gettext("moon"), gettext("unknown"), ...wins].join().replaceAll("{count} ", "");
}"""


@pytest.mark.parametrize(
    ("locale", "expected"),
    [("es", "luna,unknown,victorias,victoria,victorias"), ("en", "moon,unknown,wins,win,wins")],
)
def test_sentences_and_plurals_are_translated(server, new_page, locale, expected):
    assert one_screen(new_page(locale=locale), server.url).evaluate(TRANSLATE) == expected
