"""Every catalogue is complete. The source is read again, so a new sentence cannot slip past."""

import gettext
import re
import shutil
import sys
from html.parser import HTMLParser
from itertools import product

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from game.core.kata import SENTENCES
from tests.support.programs import require
from tests.support.server import ROOT, run

DOMAINS = {"django": "html,svg,py", "djangojs": "js"}
LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
HOLE = re.compile(r"\{\w+\}|%\(\w+\)[sd]|%%|</?\w+")


def catalogue(domain, locale="es", root=ROOT):
    return polib.pofile(root / f"game/locale/{locale}/LC_MESSAGES/{domain}.po")


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def sentences_in(entries):
    return {(one.msgctxt, one.msgid, one.msgid_plural) for one in entries if not one.obsolete}


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_sentence_in_the_source_is_translated(domain, tmp_path):
    require("gettext", "xgettext")
    for folder in ("game", "snakes_site", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    options = ["--locale", "es", "--domain", domain, "--extension", DOMAINS[domain]]
    options += ["--ignore", "dist"]
    run(sys.executable, "manage.py", "makemessages", *options, cwd=tmp_path).check_returncode()
    in_source = sentences_in(catalogue(domain, root=tmp_path))
    for locale in LOCALES:
        assert sentences_in(catalogue(domain, locale).translated_entries()) == in_source, locale


@pytest.mark.parametrize(("domain", "locale"), list(product(DOMAINS, LOCALES)))
def test_the_compiled_catalogue_is_current_and_keeps_every_placeholder(domain, locale):
    source = catalogue(domain, locale)
    compiled = polib.mofile(source.fpath.with_suffix(".mo"))
    assert {(one.msgctxt, one.msgid): forms_of(one) for one in compiled} == {
        (one.msgctxt, one.msgid): forms_of(one) for one in source
    }
    count, rule = re.findall(r"=\s*(.+?);", source.metadata["Plural-Forms"] + ";")[:2]
    form_for = gettext.c2py(rule)
    several = {form_for(number) for number in range(3, 200)}
    for entry in source:
        assert len(forms_of(entry)) == (int(count) if entry.msgid_plural else 1), entry.msgid
        holes = set(HOLE.findall(entry.msgid + entry.msgid_plural))
        for form, text in enumerate(forms_of(entry)):
            found = set(HOLE.findall(text))
            # A form for none, one or two may say its number in words.
            may_omit = 1 if entry.msgid_plural and form not in several else 0
            assert found <= holes, text
            assert len(holes - found) <= may_omit, text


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
    keys, headers = "Enter|Arrow[A-Za-z]+|Page(?:Up|Down)|KeyZ|Dead", r"(?:Content|If)-[\w-]+"
    not_sentences = f'"(?:Robot|AbortSignal|{keys}|{headers})"'
    untranslated = re.sub(
        rf'gettext\(\s*".*?"(?:, ".*?")?|//.*|\* .*|new Error\(.*|{not_sentences}', "", scripts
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
    [
        *[("es-MX", "es"), ("es-419", "es"), ("en-GB", "en"), ("ca,es;q=0.8", "es"), ("de", "en")],
        *[("pt-BR", "pt"), ("pt-PT", "pt"), ("fr-CA", "fr"), ("hi-IN", "hi"), ("ar-EG", "ar")],
    ],
)
def test_the_browser_chooses_the_language(client, asked, given):
    page = client.get("/", headers={"Accept-Language": asked}).text
    assert f'<html lang="{given}"' in page
    assert ('dir="rtl"' in page) == (given == "ar")
