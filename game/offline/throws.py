"""What each throw does from each square. `static/js/offline/throws.js` looks it up."""

from itertools import product

from game.core.board import START
from game.core.rules import FACES, Rules, State
from game.play.history import Json


def table(rules: Rules) -> Json:
    """List the throws by their totals.

    From each square, a throw counts as many squares of `paths` as its total, and finishes on that
    total's entry in `ends`. `jumps` goes by the square on which the counting stops.
    """
    throws = [dice for count in rules.dice_counts for dice in product(FACES, repeat=count)]
    by_total = {sum(dice): dice for dice in throws}
    paths, ends, jumps = [], [], dict[int, str]()
    for square in range(START, rules.board.goal):
        state = State((square,) * rules.seats)
        made = {total: rules.advance(state, dice).throw for total, dice in by_total.items()}
        paths.append(made[max(made)].steps)
        ends.append([made[total].square if total in made else 0 for total in range(max(made) + 1)])
        jumps |= {throw.steps[-1]: throw.jump for throw in made.values() if throw.jump}
    return {
        "paths": paths,
        "ends": ends,
        "jumps": jumps,
        "goal": rules.board.goal,
        "bonuses": [",".join(map(str, dice)) for dice in throws if rules.throws_again(dice)],
    }
