"""One private link opens a teacher's classes, sets and boards in any browser."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.classes.models import Classroom
from game.desk.models import Desk
from game.questions.models import QuestionSet
from tests.classes.room import Room
from tests.support.panel import hidden_fields
from tests.support.people import Person

pytestmark = pytest.mark.django_db


class Teacher:
    """She has a class, a set and a board, and has never opened her desk."""

    def __init__(self, title="Year 3"):
        self.room = Room("Ana", title=title)
        self.browser = self.room.teacher
        self.set = self.browser.post("/questions/", {"text": "perro - dog\ngato - cat"}).url
        self.board = self.browser.post("/boards/", {"side": 5, "jumps": "3-12"}).url
        self.things = {self.room.path, self.set, self.board}

    @property
    def link(self):
        return link_of(self.browser)


def link_of(browser):
    return re.search(r'id="desk-link" value="(.*?)"', browser.get("/desk/").text)[1]


def on_desk(browser):
    return set(re.findall(r'class="thing" href="(.*?)"', browser.get("/desk/").text))


def opens(link, browser=None):
    browser = browser or Person()
    assert browser.post("/desk/", {"token": link.partition("#")[2]}).url == "/desk/"
    return browser


def powers(browser, teacher):
    """Whether a browser can read her report, edit her set and rename her board."""
    answers = [
        browser.get(f"{teacher.room.path}report.json"),
        browser.post(f"{teacher.set}edit/", {"text": "sol - sun\nluna - moon"}),
        browser.post(f"{teacher.board}title/", {"title": "Mine"}),
    ]
    return [answer.status_code < 400 for answer in answers]


def test_the_link_brings_everything_and_adds_what_that_browser_had_made():
    school, home = Teacher(), Teacher()
    assert on_desk(home.browser) == home.things
    opens(school.link, home.browser)
    later = home.browser.post("/questions/", {"text": "uno - one\ndos - two"}).url
    assert on_desk(school.browser) == on_desk(home.browser) == school.things | home.things | {later}
    assert powers(home.browser, school) == powers(school.browser, home) == [True] * 3
    assert home.browser.get(f"/g/{school.room.start().game_of('Ana')}/").status_code == 200


def test_two_teachers_who_use_one_projector_keep_their_desks_apart():
    first, second = Teacher(), Teacher()
    projector = opens(second.link, opens(first.link))
    assert (on_desk(first.browser), on_desk(projector)) == (first.things, second.things)
    assert powers(projector, first) == [False] * 3


@pytest.mark.parametrize("has_opened_it", [True, False])
def test_signing_out_leaves_nothing_in_the_browser_and_deletes_nothing(has_opened_it):
    teacher = Teacher()
    phone = has_opened_it and opens(teacher.link)
    teacher.browser.post("/desk/sign-out/")
    assert (on_desk(teacher.browser), powers(teacher.browser, teacher)) == (set(), [False] * 3)
    assert teacher.room.path not in teacher.browser.get("/").text
    assert Classroom.objects.exists()
    assert not phone or on_desk(phone) == teacher.things


def test_withdrawing_ends_the_link_and_signs_the_other_browsers_out():
    teacher = Teacher()
    old = teacher.link
    projector = opens(old)
    teacher.browser.post("/desk/withdraw/")
    assert powers(projector, teacher) == [False] * 3
    assert projector.post("/desk/", {"token": old}).status_code == 403
    assert on_desk(opens(teacher.link)) == teacher.things


@pytest.mark.parametrize(
    "token", ["", "desk-1." + "a" * 43, "desk-" + "9" * 30 + "." + "a" * 43, "\0", "x" * 100_000]
)
def test_a_wrong_token_is_refused_in_words(token):
    assert Teacher().link
    answer = Person().post("/desk/", {"token": token})
    assert (answer.status_code, "has been withdrawn" in answer.text) == (403, True)


@pytest.mark.parametrize("pasted", ["{}", "My desk: <{}>.", "{:.50}\n{rest}"])
def test_the_box_for_codes_takes_a_link_from_another_address(pasted):
    token = Teacher().link.partition("#")[2]
    link = f"http://192.168.1.7:8000/desk/#{token}"
    answer = Person().post("/find/", {"code": pasted.format(link, rest=link[50:])})
    assert answer.url == f"/desk/#{token}"


def test_a_classes_own_link_opens_that_class_and_no_more():
    teacher, colleague = Teacher(), Person()
    assert teacher.link
    teacher.room.post(colleague, "teacher", token=teacher.room.private_token())
    assert powers(colleague, teacher) == [True, False, False]
    assert on_desk(opens(link_of(colleague))) == {teacher.room.path}
    assert "desk-reminder" not in colleague.get(teacher.room.path).text
    teacher.room.does("withdraw")
    assert (on_desk(colleague), powers(teacher.browser, teacher)) == (set(), [True] * 3)


def test_she_is_reminded_until_she_has_kept_the_link_and_no_other_page_shows_it():
    teacher = Teacher()
    token, pages = teacher.link.partition("#")[2], [*teacher.things, "/"]
    for is_due in (True, False):
        texts = [teacher.browser.get(page).text for page in pages]
        assert ["desk-reminder" in text for text in texts] == [is_due] * 4
        assert not any(token in text for text in texts)
        teacher.browser.post("/desk/kept/")
    assert "desk-reminder" not in Person().get(teacher.set).text


def test_an_idle_class_is_pointed_out_and_kept():
    teacher = Teacher()
    assert "two months" not in teacher.browser.get("/desk/").text
    Classroom.objects.update(changed_at=timezone.now() - timedelta(days=61))
    opens(teacher.link)
    assert "two months" in teacher.browser.get("/desk/").text


def test_a_first_visit_stores_nothing():
    assert (Person().get("/desk/").status_code, Desk.objects.count()) == (200, 0)


@pytest.mark.parametrize("has_opened_it", [True, False])
def test_the_host_gives_a_lost_desk_back(admin, has_opened_it):
    teacher, path = Teacher(), "/admin/classes/classroom/"
    old = has_opened_it and teacher.link
    asked = {"action": "new_desk_link", "_selected_action": teacher.room.row.pk}
    form = hidden_fields(admin.post(path, asked).text)
    assert powers(teacher.browser, teacher) == [True] * 3
    links = {admin.post(path, form).context["link"].url for _ in range(2)}
    assert [on_desk(opens(link)) for link in links] == [teacher.things]
    assert powers(teacher.browser, teacher) == [False] * 3
    assert not old or Person().post("/desk/", {"token": old}).status_code == 403


def test_only_staff_who_may_issue_links_can_do_that(staff):
    teacher = Teacher()
    asked = {"action": "new_desk_link", "_selected_action": QuestionSet.objects.get().pk}
    viewer = staff("view_questionset", "delete_questionset")
    viewer.post("/admin/questions/questionset/", asked | {"ticket": "1"})
    assert powers(teacher.browser, teacher) == [True] * 3


def test_a_desk_whose_link_was_withdrawn_is_still_not_a_colleagues_to_take():
    first, second = Teacher(), Teacher()
    shared = opens(first.link)
    shared.post("/desk/withdraw/")
    link = link_of(shared)
    opens(second.link, shared)
    assert (on_desk(opens(link)), on_desk(second.browser)) == (first.things, second.things)


def test_on_a_shared_computer_she_is_shown_a_colleagues_work_and_can_leave_it():
    colleague, visitor, third = Teacher("Year 5"), Teacher(), Teacher()
    shared = colleague.browser
    assert (
        "Year 5" in shared.get("/desk/").text.partition('id="made-here"')[2].partition("</ul>")[0]
    )
    shared.post("/desk/", {"token": visitor.link.partition("#")[2], "leave": "on"})
    assert on_desk(shared) == visitor.things
    assert on_desk(opens(third.link, shared)) == third.things
    shared.post("/desk/sign-out/")
    assert on_desk(shared) == colleague.things


def test_a_colleague_who_was_lent_a_class_cannot_take_it_off_its_desk():
    teacher, colleague = Teacher(), Person()
    opens(teacher.link)
    teacher.room.post(colleague, "teacher", token=teacher.room.private_token())
    answer = colleague.post(f"{teacher.room.path}withdraw/")
    assert on_desk(teacher.browser) == teacher.things
    assert "Withdraw its link there" in colleague.get(answer.url).text
