"""Channel layers with the faults that real ones have."""

from game.live.tuning import InProcessLayer


class Deaf(InProcessLayer):
    """Loses every broadcast."""

    async def group_send(self, group, message):
        pass


class Forgetful(InProcessLayer):
    """Lets the first membership of each group lapse at once."""

    def __init__(self, **options):
        super().__init__(**options)
        self.lapsed = set()

    async def group_add(self, group, channel):
        if group in self.lapsed:
            await super().group_add(group, channel)
        self.lapsed.add(group)


class Muddled(InProcessLayer):
    """Repeats all earlier broadcasts, newest first, as if from another process."""

    def __init__(self, **options):
        super().__init__(**options)
        self.moves = []

    async def group_send(self, group, message):
        if message["type"] == "game.moved":
            self.moves.append({**message, "process": "elsewhere"})
            for earlier in reversed(self.moves):
                await super().group_send(group, earlier)
        await super().group_send(group, message)
