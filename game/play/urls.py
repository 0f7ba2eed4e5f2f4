from django.urls import include, path, re_path

from game.boards.wording import BOARD_NAMES
from game.common import lanes
from game.play.views import actions, asking, choices, dice, ending, home, lookup, play, seats

_of_a_game = [
    path("", play.page, name="game"),
    path("record.json", play.record, name="record"),
    path("ending/", ending.ending, name="ending"),
    path("review/", ending.review, name="review"),
    path("join/", actions.join, name="join"),
    path("local/", actions.share_screen, name="share_screen"),
    path("robot/", actions.add_robot, name="add_robot"),
    path("free/", actions.free_seat, name="free_seat"),
    path("token/", actions.choose_token, name="choose_token"),
    path("name/", actions.change_name, name="change_name"),
    path("start/", actions.start, name="start"),
    path("leave/", actions.leave, name="leave"),
    path("unlist/", actions.unlist, name="unlist"),
    path("stand-in/", actions.stand_in, name="stand_in"),
    path("back/", actions.come_back, name="come_back"),
    path("ask/", asking.ask, name="ask_for_seat"),
    path("never-mind/", asking.never_mind, name="never_mind"),
    path("answer/", asking.answer, name="answer_request"),
    path("withdraw/", actions.withdraw_link, name="withdraw_link"),
    path("again/", choices.choose_again, name="choose_again"),
    path("rematch/", actions.rematch, name="rematch"),
]


def _names_a_drawn_board(arrival: lanes.Arrival) -> bool:
    return any(board not in BOARD_NAMES for board in arrival.query.get("board", []))


# In a crowd, those who have begun a game get into it before more are let in.
_as_newcomer = lanes.use(lanes.Lane(threads=1))
# SQLite has no queue for its write lock, so many writers at once would starve the moves.
_as_writer = lanes.use(lanes.Lane(threads=2))
as_solving = lanes.use(lanes.SOLVING, when=_names_a_drawn_board)

urlpatterns = [
    path("", _as_newcomer(home.home), name="home"),
    path("games/", _as_writer(home.create), name="create"),
    path("find/", home.find, name="find"),
    path("new/", choices.choose, name="new"),
    path("new/length/", as_solving(choices.length), name="length"),
    path("counting/", play.counting, name="counting"),
    path("dice/", dice.fairness, name="dice"),
    path("g/<str:code>/", include(_of_a_game)),
    path("seat/<str:code>/", seats.claim, name="seat"),
    re_path(r"^(?P<kind>g|seat|b)/(?P<code>[^/]+)/\W", lookup.without_tail),
]
