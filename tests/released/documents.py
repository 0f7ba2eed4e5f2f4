"""Everything that a site gives out about its games, question sets and classes."""

from io import BytesIO

from openpyxl import load_workbook

from tests.support.waiting import until


def documents(release, people):
    """By the name of the release's file, what the site gives for it now."""
    teacher, found = people["teacher"], {}
    for name, game in release.read("games.json").items():
        found[f"records/{name}.json"] = solved_record(teacher, game["code"])
    for name, one in release.read("sets.json").items():
        if not one["removed"]:
            found[f"sets/{name}.json"] = download(teacher, f"/q/{one['id']}/questions.json").json()
    for name, one in release.read("classes.json").items():
        report = f"/c/{one['code']}/report"
        found[f"reports/{name}.json"] = download(teacher, f"{report}.json").json()
        found[f"workbooks/{name}.json"] = rows_in(download(teacher, f"{report}.xlsx").content)
    return found


def download(visitor, path):
    return visitor.get(path).raise_for_status()


def solved_record(visitor, code):
    """A game of Tactics has no `opening` until the server has solved its board."""

    def record_if_solved():
        record = visitor.record(code)
        return record["opening"] is not None and record

    return until(record_if_solved, f"the chances of {code}")


def rows_in(workbook):
    """Cells go by their headings, so that a later release may add a column or a sheet."""
    sheets = {}
    for sheet in load_workbook(BytesIO(workbook)):
        headings, *rows = sheet.values
        sheets[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return sheets
