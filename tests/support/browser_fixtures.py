import pytest

from tests.support.chromium import chromium, invite, join


@pytest.fixture(scope="module")
def browser():
    """Not kept for the whole run, because Django's ORM refuses to work beside Playwright's loop."""
    # The shell has no address bar to draw, which is most of what a new window costs.
    with chromium("chromium-headless-shell") as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """A page in a browser of its own. An uncaught error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def make(*, animated=False, size=(1024, 700), **options):
        motion = "no-preference" if animated else "reduce"
        viewport = {"width": size[0], "height": size[1]}
        options = {"locale": "en-GB", "reduced_motion": motion, "viewport": viewport, **options}
        context = browser.new_context(**options)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def two_pages(new_page):
    """Ana and Ben, each in their own browser, at a game that has just begun."""

    def seat(url, names=("Ana", "Ben"), **options):
        ana, ben = new_page(**options), new_page(**options)
        join(ben, invite(ana, url, names[0]), names[1])
        return ana, ben

    return seat
