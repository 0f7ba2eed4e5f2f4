"""Later releases may add to what was released, and change nothing of it."""


def changes(released, today, path=""):
    """Each released value that is missing or different today."""
    if isinstance(released, dict) and isinstance(today, dict):
        found = [f"{path}/{key} is gone" for key in released if key not in today]
        for key in (key for key in released if key in today):
            found += changes(released[key], today[key], f"{path}/{key}")
        return found
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        pairs = enumerate(zip(released, today, strict=True))
        return [one for index, pair in pairs for one in changes(*pair, f"{path}/{index}")]
    same = released == today and isinstance(released, bool) == isinstance(today, bool)
    return [] if same else [f"{path} was {released!r} and is {today!r}"]
