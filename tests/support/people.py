"""People who send the game's forms through Django's test client."""

from django.contrib.messages import get_messages
from django.test import Client
from django.utils.functional import Promise

from game.common import identity
from game.play import private_links, refusals
from tests.support.stored import read


class Person(Client):
    _handler = Client().handler  # Shared, because each new one lists all the static files.

    def __init__(self):
        super().__init__()
        self.handler = self._handler

    @property
    def browser(self):
        return identity.browser_in({name: one.value for name, one in self.cookies.items()})

    def create(self, **fields):
        response = self.post("/games/", fields)
        assert response.status_code == 302, response.text
        return response.url.split("/")[-2]

    def does(self, code, action, **fields):
        """Gives the code of the game that it leads to."""
        self.cookies.pop("messages", None)
        response = self.post(f"/g/{code}/{action}/", fields)
        assert response.status_code == 302
        assert [
            one for one in get_messages(response.wsgi_request) if one.level_tag == "warning"
        ] == []
        return response.url.split("/")[-2]

    def is_refused(self, code, action, **fields):
        """Gives the reason that the page states, having checked that nothing changed."""
        before = read(code)
        response = self.post(f"/g/{code}/{action}/", fields, follow=True)
        assert response.redirect_chain == [(f"/g/{code}/", 302)]
        assert (read(code), read(code).stamp) == (before, before.stamp)
        sentences = [one for one in vars(refusals).values() if isinstance(one, Promise)]
        (why,) = [one for one in sentences if str(one) in response.text]
        return why

    def record(self, code):
        return self.get(f"/g/{code}/record.json").json()

    def seats(self, code):
        return self.record(code)["you"]

    def lists(self, code):
        return f"/g/{code}/" in self.get("/").text

    def link(self, code):
        """The token of the private link that this person's page shows."""
        game = read(code)
        seat = game.seat(game.seats_of(self.browser)[0])
        return private_links.path_for(game, seat).partition("#")[2]

    def claims(self, code, token):
        return self.post(f"/seat/{code}/", {"token": token}).status_code


def table(people, seats=None, **choices):
    """A game that so many people have joined, and those people."""
    host, *guests = everybody = [Person() for _ in range(people)]
    code = host.create(seats=seats or people, **choices)
    for guest in guests:
        guest.does(code, "join")
    return code, *everybody


def column(code, field):
    """One field of each player, as the wire has it."""
    return [player[field] for player in Person().record(code)["players"]]
