"""Channel layers with the faults that real ones have."""

from game.play.live.layer import InProcessLayer


class Deaf(InProcessLayer):
    """Loses every broadcast."""

    async def group_send(self, group, message):
        pass


class Forgetful(InProcessLayer):
    """Lets the first membership of each group lapse at once."""

    reaches_other_processes = True

    def __init__(self, **options):
        super().__init__(**options)
        self.lapsed = set()

    async def group_add(self, group, channel):
        if group in self.lapsed:
            await super().group_add(group, channel)
            print("Joined again:", group, flush=True)
        self.lapsed.add(group)


class Muddled(InProcessLayer):
    """Adds a move from the future and every earlier one, as if another process had sent them."""

    reaches_other_processes = True

    def __init__(self, **options):
        super().__init__(**options)
        self.moves = []

    async def group_send(self, group, message):
        if message["type"] == "game.moved":
            self.moves.append({**message, "process": "elsewhere"})
            early = {**self.moves[-1], "number": message["number"] + 20}
            for move in (early, *reversed(self.moves)):
                await super().group_send(group, move)
        await super().group_send(group, message)
