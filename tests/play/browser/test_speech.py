"""Choosing a voice and speaking. Test browsers have no voices, so a script stands in for them."""

import json

import pytest

# Like WebKit, it drops an utterance that comes just after `cancel()`.
SYNTHESISER = """
    window.spoken = [];
    let cancelledAt = -Infinity;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    Object.defineProperty(window, "speechSynthesis", { value: {
        speaking: false,
        getVoices: () => %s.map((name) => (
            { name, lang: name.split(" ")[0], localService: !name.endsWith("online") })),
        cancel() { cancelledAt = performance.now(); this.speaking = false; },
        speak({ text, lang, voice }) {
            if (performance.now() - cancelledAt < 50) return;
            spoken.push(`${voice?.name ?? lang} ${text}`);
            this.speaking = true;
        },
    } });
"""


def say(page, server, voices, *texts):
    page.add_init_script(SYNTHESISER % json.dumps(voices))
    page.goto(server.url)
    script = "async (texts) => texts.map((await import('/static/js/common/speech.js')).speak)"
    page.evaluate(script, texts)


@pytest.mark.parametrize(
    ("locale", "voices", "spoken"),
    [
        ("es-ES", ["eng-USA-f000", "spa-ESP-f000"], ["spa-ESP-f000 7"]),
        ("es-MX", ["spa-ESP-f000", "spa-MEX-f000"], ["spa-MEX-f000 7"]),
        ("es-US", ["es_ES", "es_US"], ["es_US 7"]),
        ("es-AR", ["", "x-klingon", "es-ES"], ["es-ES 7"]),
        ("es-ES", ["est-EST", "en-GB"], []),
    ],
)
def test_the_nearest_voice_is_used_and_never_another_language(
    server, new_page, locale, voices, spoken
):
    page = new_page(locale=locale)
    say(page, server, voices, "7")
    assert page.evaluate("spoken") == spoken


def test_interrupting_one_number_does_not_swallow_the_next(server, new_page):
    page = new_page()
    say(page, server, ["en-GB"], "7", "8")
    page.wait_for_function("() => spoken.length === 2")
    assert page.evaluate("spoken") == ["en-GB 7", "en-GB 8"]


@pytest.mark.parametrize(
    ("voices", "spoken"),
    [(["en-GB online", "en-US built-in"], ["en-US built-in 7"]), (["en-GB online"], [])],
)
def test_only_a_voice_on_the_device_is_used(server, new_page, voices, spoken):
    page = new_page()
    say(page, server, voices, "7")
    assert page.evaluate("spoken") == spoken
