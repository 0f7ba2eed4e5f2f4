"""Templates are indented for their readers, and pages are sent without the indentation."""

import re

import pytest
from django.template.loader import render_to_string

from tests.support.server import ROOT

TEMPLATES = sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file())


def test_indentation_is_removed_from_a_template_but_not_from_its_variables():
    page = render_to_string("common/field.html", {"label": "one\n  two"})
    assert re.findall(r"(?m)^ +\w*", page) == ["  two"]


@pytest.mark.parametrize(
    "fault",
    [r"(?m)^.{201}", r"\{% blocktranslate (?!.*(trimmed|endblocktranslate)).*"],
    ids=["a line of over 200 characters", "a blocktranslate that spans lines and is not trimmed"],
)
def test_no_template_has(fault):
    assert [path for path in TEMPLATES if re.search(fault, path.read_text(encoding="utf-8"))] == []
