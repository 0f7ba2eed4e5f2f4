"""Spanish is complete. The first test reads the source, so a new sentence cannot slip past."""

import gettext
import re
import shutil
import sys
from functools import partial
from html.parser import HTMLParser

import polib
import pytest

from game.core.kata import SENTENCES
from tests.support.programs import require
from tests.support.server import ROOT, run

LOCALE = "game/locale/es/LC_MESSAGES"
DOMAINS = {"django": "html,svg,py", "djangojs": "js"}


def catalogue(domain, root=ROOT):
    return polib.pofile(root / LOCALE / f"{domain}.po")


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_sentence_in_the_source_is_translated(domain, tmp_path):
    require("gettext", "xgettext")
    for folder in ("game", "snakes_site", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    options = ["--locale", "es", "--domain", domain, "--extension", DOMAINS[domain]]
    options += ["--ignore", "dist"]
    run(sys.executable, "manage.py", "makemessages", *options, cwd=tmp_path).check_returncode()
    entries = catalogue(domain, tmp_path)
    assert [entry.msgid for entry in entries if not entry.translated()] == []
    assert all(entry.occurrences for entry in entries)


@pytest.mark.parametrize("domain", DOMAINS)
def test_the_compiled_catalogue_is_current_and_keeps_every_placeholder(domain):
    with (ROOT / LOCALE / f"{domain}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in catalogue(domain):
        spanish = entry.msgstr or entry.msgstr_plural[0]
        lookup = partial(compiled.pgettext, entry.msgctxt) if entry.msgctxt else compiled.gettext
        assert lookup(entry.msgid) == spanish
        holes = [set(re.findall(r"\{\w+\}|%\(\w+\)", text)) for text in (entry.msgid, spanish)]
        assert holes[0] == holes[1]


def test_no_template_has_words_outside_a_translation():
    class Words(HTMLParser):
        def handle_data(self, data):
            loose.extend(re.findall(r"[A-Za-z]{2,}", data))

        def handle_starttag(self, tag, attrs):
            for name, value in attrs:
                if name in {"aria-label", "title", "alt", "placeholder", "data-empty"}:
                    self.handle_data(value)

    loose = []
    tags = r"(?s){% block(translate| body_attributes).*?endblock\w* %}|{%.*?%}|{{.*?}}|{#.*?#}"
    for template in (ROOT / "templates").rglob("*.*"):
        Words().feed(re.sub(tags, "", template.read_text(encoding="utf-8")))
    assert loose == []


def test_no_script_has_a_sentence_outside_a_translation():
    scripts = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "static/js").rglob("*.js")
    )
    not_sentences = '"(?:Robot|Enter|Arrow[A-Za-z]+|KeyZ|AbortSignal|Content-Language)"'
    untranslated = re.sub(
        rf'gettext\(\s*".*?"|//.*|\* .*|new Error\(.*|{not_sentences}', "", scripts
    )
    assert re.findall(r"""["'`][A-Z¡¿][a-z].*""", untranslated) == []


def test_the_log_uses_the_sentences_of_the_class():
    spanish = {entry.msgid: entry.msgstr for entry in catalogue("djangojs")}
    for english, translated in zip(SENTENCES["en"][:2], SENTENCES["es"][:2], strict=True):
        sentence = spanish[english.replace("Player {seat}", "{name}")]
        assert sentence.replace("{name}", spanish["Player {seat}"]) == translated


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "given"),
    [("es-MX", "es"), ("es-419", "es"), ("en-GB", "en"), ("ca,es;q=0.8", "es"), ("de", "en")],
)
def test_the_browser_chooses_the_language(client, asked, given):
    assert f'<html lang="{given}"' in client.get("/", headers={"Accept-Language": asked}).text
