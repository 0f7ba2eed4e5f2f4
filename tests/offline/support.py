"""What the tests of the offline game share, in any engine."""

import httpx

from tests.support.waiting import until

LOG = """[...document.querySelectorAll("#log li")].map(({ dataset: { seat, dice, square } }) =>
  [Number(seat), dice.split(",").map(Number), Number(square)])"""
# Names what to press in a game of times tables. The second move's answer is a wrong one.
NEXT_PRESS = """(() => {
  const $ = (selector) => document.querySelector(selector);
  if ($("body.ended")) return "nothing";
  if ($('#roll-one[aria-disabled="false"]:not([hidden])')) return "#roll-one";
  if (!$('.answer[aria-disabled="false"]')) return null;
  const [a, b] = $("#question-text").textContent.match(/\\d+/g);
  const wantsRight = $("#log").children.length !== 1;
  const index = [...document.querySelectorAll(".answer-text")].findIndex(
    ({ textContent }) => (Number(textContent) === a * b) === wantsRight);
  return `.answer:nth-child(${index + 1})`;
})()"""
KEPT = "caches.match('/offline.json', { ignoreVary: true }).then((kept) => kept?.url ?? '')"


def download(server, folder, **choices):
    """Save a game as a file, and return the file's address."""
    with httpx.Client(trust_env=False, timeout=60) as http:
        response = http.get(f"{server.url}/download/", params=choices).raise_for_status()
    file = folder / "Snakes and Ladders.html"
    file.write_bytes(response.content)
    return file.as_uri()


def answer_to_the_end(page):
    while (control := until(lambda: page.evaluate(NEXT_PRESS), "a question")) != "nothing":
        page.click(control)


def check_log(page, rules):
    """Assert that the page's moves are those of Python's rules, and return the state after them."""
    log = page.evaluate(LOG)
    outcomes = rules.replay(dice for _, dice, _ in log)
    assert log == [[throw.seat, list(throw.dice), throw.square] for _, throw in outcomes]
    return outcomes[-1].state


def wait_for_kept(page, part_of_address):
    until(lambda: part_of_address in page.evaluate(KEPT), "the offline pages to be kept")
