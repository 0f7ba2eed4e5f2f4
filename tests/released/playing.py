"""Playing any kind of game as an outside program would."""

from tests.support.visitor import code_in


def does(visitor, path, /, **fields):
    """Post a form, and return the code of the page that it leads to."""
    return code_in(visitor.post(path, **fields))


class Table:
    """The sockets of one game. `questions` is the `questions.json` of its set, if it has one."""

    def __init__(self, code, visitors, questions=None):
        self.sockets = [visitor.open(code) for visitor in visitors]
        self.watcher = self.sockets[0]
        self.key = (
            {one["text"]: one["right"] for one in questions["questions"]} if questions else {}
        )
        self.wait_for_robots()

    @property
    def state(self):
        return self.watcher.state

    def wait_for_robots(self):
        def is_a_person_on_turn(socket):
            return not socket.column("robot")[socket.state["turn"] - 1]

        self.watcher.until(lambda socket: not socket.state["turn"] or is_a_person_on_turn(socket))

    def move(self, right=True):
        """The person on turn makes a move, and any robots make theirs."""
        state, choice = self.state, {}
        if (question := state["question"]) and question["options"]:
            marks = [option in self.key[question["text"]] for option in question["options"]]
            choice["answer"] = marks.index(right)
        elif state.get("destinations"):
            choice["die"] = max(state["destinations"], key=lambda one: one["square"])["die"]
        mover = next(socket for socket in self.sockets if state["turn"] in socket.state["you"])
        mover.send(type="roll", after=state["last"], **choice)
        self.watcher.reach(state["last"] + 1)
        self.wait_for_robots()

    def play(self, *answers):
        """One move for each of `answers`, which says whether it is right, while the game lasts."""
        for right in answers:
            if self.state["status"] == "playing":
                self.move(right)

    def play_out(self):
        while self.state["status"] == "playing":
            self.move()
