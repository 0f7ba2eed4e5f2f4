"""Later releases may add to what was released, and change nothing of it."""

import inspect


def changes(released, today, path=""):
    """Each released value that is missing or different today."""
    if isinstance(released, dict) and isinstance(today, dict):
        found = [f"{path}/{key} is gone" for key in released if key not in today]
        for key in (key for key in released if key in today):
            if key != "signature" or not accepts(today[key], released[key]):
                found += changes(released[key], today[key], f"{path}/{key}")
        return found
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        pairs = enumerate(zip(released, today, strict=True))
        return [one for index, pair in pairs for one in changes(*pair, f"{path}/{index}")]
    same = released == today and isinstance(released, bool) == isinstance(today, bool)
    return [] if same else [f"{path} was {released!r} and is {today!r}"]


def accepts(today, released):
    """Whether every call that fitted the released signature means the same under today's."""
    new, old = (inspect.signature(eval(f"lambda {text[1:-1]}: 0")) for text in (today, released))
    every = old.parameters.values()
    open_ends = {one.kind for one in every if one.kind in {one.VAR_POSITIONAL, one.VAR_KEYWORD}}
    named = [one for one in every if one.kind not in open_ends]
    for given in (named, [one for one in named if one.default is one.empty]):
        by_position = [one.name for one in given if one.kind < one.KEYWORD_ONLY]
        for arguments in (by_position, []):
            keywords = {one.name: one.name for one in given if one.name not in arguments}
            try:
                bound = new.bind(*arguments, **keywords).arguments
            except TypeError:
                return False
            if any(isinstance(value, str) and value != name for name, value in bound.items()):
                return False
    return open_ends <= {one.kind for one in new.parameters.values()}
