import pytest

from game.common.lanes import PAGES, SOLVING
from snakes_site.serving.queues import declaration_for


def lane_of(request):
    method, address = request.split()
    path, _, query = address.partition("?")
    return declaration_for({"method": method, "path": path, "query_string": query.encode()}).lane


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        ("GET /g/CDFHJKMNPQRT/", PAGES),
        ("GET /nowhere", PAGES),
        ("GET /boards/", PAGES),
        ("POST /boards/", SOLVING),
        ("GET /boards/preview/", SOLVING),
        ("GET /b/CDFHJKMNPQRT/picture/", SOLVING),
        ("GET /questions/", PAGES),
        ("POST /questions/", SOLVING),
        ("POST /questions/check/", SOLVING),
        ("POST /questions/sheet/save/", SOLVING),
        ("GET /new/length/?board=classic", PAGES),
        ("GET /new/length/?board=CDFHJKMNPQRT", SOLVING),
    ],
)
def test_only_new_work_for_the_solver_waits_in_its_lane(request_line, lane):
    assert lane_of(request_line) is lane


def test_newcomers_new_games_and_probes_each_have_a_lane_of_their_own():
    own = [lane_of(request) for request in ("GET /", "POST /games/", "GET /healthz")]
    assert len({*own, PAGES, SOLVING}) == 5
    assert [lane.threads for lane in own] == [1, 2, 2]
