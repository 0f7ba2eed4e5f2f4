"""A class whose people send their forms through Django's test client."""

import re

from django.contrib.messages import get_messages

from game.classes.models import Classroom
from game.core.questions import Question
from game.questions.models import Deck, QuestionSet
from tests.support.people import Person
from tests.support.stored import read, throw

WORDS = [Question(f"Ask {n}", (f"yes {n}",), (f"no {n}", f"never {n}")) for n in range(30)]
NAME_FIELDS = ["name", "name2", "name3", "name4", "name5", "name6"]


def a_set(questions=WORDS):
    return QuestionSet.objects.create(title="Words", deck=Deck.objects.store(questions)).code


class Room:
    def __init__(self, *devices, **choices):
        """Each of `devices` is its pupils' names, with "+" between them."""
        self.teacher = Person()
        self.path = self.teacher.post("/classes/", choices).url
        self.code = self.path.split("/")[-2]
        self.devices = {}  # By each pupil's name.
        for names in devices:
            self.add(names)

    def __getitem__(self, name):
        return self.devices[name]

    @property
    def row(self):
        return Classroom.objects.get(code=self.code)

    def post(self, person, action, **fields):
        return person.post(f"{self.path}{action}/", fields)

    def join(self, device, names, **fields):
        named = dict(zip(NAME_FIELDS, names.split("+"), strict=False))
        return self.post(device, "join", **named, **fields)

    def add(self, names, device=None):
        device = device or Person()
        assert self.join(device, names).url == self.path
        self.devices |= dict.fromkeys(names.split("+"), device)
        return device

    def paste(self, names):
        return self.does("pupils", names=names)

    def tap(self, device, *names):
        return self.post(device, "join", pupil=[self.id_of(name) for name in names])

    def card_of(self, name):
        """The token on a pupil's card."""
        page = self.teacher.get(f"{self.path}cards/").text
        return re.search(rf'data-pupil="{self.id_of(name)}"\s+data-link="[^"]+#([^"]+)', page)[1]

    def scan(self, device, name, **fields):
        return self.post(device, "card", token=self.card_of(name), **fields)

    def names(self):
        return [pupil.name for pupil in self.row.pupils.all()]

    def present(self):
        return sorted(pupil.name for pupil in self.row.pupils.exclude(browser=""))

    def warnings(self, action, **fields):
        """The teacher sends a form. Gives what she is warned of."""
        self.teacher.cookies.pop("messages", None)
        response = self.post(self.teacher, action, **fields)
        assert response.status_code == 302
        return [str(one) for one in get_messages(response.wsgi_request) if one.tags == "warning"]

    def does(self, action, **fields):
        assert self.warnings(action, **fields) == []
        return self

    def start(self):
        return self.does("start")

    def report(self):
        return self.teacher.get(f"{self.path}report.json").json()

    def id_of(self, name):
        return self.row.pupils.get(name=name).pk

    def game_of(self, who):
        """The game to which the class's address leads a device, or None."""
        response = self.devices.get(who, who).get(self.path)
        return response.url.split("/")[-2] if response.status_code == 302 else None

    def tables(self):
        """The names at each current table, sorted."""
        games = [read(table.game) for table in self.row.current_tables().with_games()]
        return sorted(sorted(seat.name or "Robot" for seat in game.seats) for game in games)

    def answer(self, name, word="yes", dice=(1, 2)):
        """Whoever is on turn at this pupil's table answers. Gives their name and the question."""
        code = self.game_of(name)
        record = self[name].record(code)
        question = record["question"]
        index = [option.split()[0] for option in question["options"]].index(word)
        throw(code, dice, answer=index)
        return record["players"][record["turn"] - 1]["name"], question["text"]

    def private_token(self):
        return self.teacher.get(self.path).context["private_link"].url.partition("#")[2]
