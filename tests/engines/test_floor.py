"""The checker that holds the pages to iOS 15.4 and Chrome 100, on samples of what it must see."""

from tests.support.programs import node_project
from tests.support.server import run

PATHS = {
    "css": "static/css/{}.css",
    "js": "static/js/{}.js",
    "worker": "static/js/install/worker/{}.js",
    "html": "templates/{}.html",
}
WORKER = "const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));"

TOO_NEW = [
    ("css", "a { top: 0; .b { top: 0 } }", "nested rule"),
    ("css", "a { b:hover { top: 0 } }", "nested rule"),
    ("css", "a { & b { translate: 1px } }", "properties.translate"),
    ("css", "a:not(:has(b)) { top: 0 }", "selectors.has"),
    ("css", "@container (min-width: 1px) { a { top: 0 } }", "at-rules.container"),
    ("css", "a { container-type: size }", "container-type"),
    ("css", "a { width: calc(1px + 5cqw) }", "container_query_length_units"),
    ("css", "a { height: 100dvh }", "units_dynamic"),
    ("css", "a { height: 100svh; height: 100vh }", "units_small"),
    ("css", "a { height: 9vh; height: calc(9dvh - var(--b)) }", "units_dynamic"),
    ("css", "a { --b: 9vh; --b: 9dvh }", "units_dynamic"),
    ("css", "@supports (display: grid) { a { height: 9dvh } }", "units_dynamic"),
    ("css", "@supports not (height: 1dvh) { a { height: 9dvh } }", "units_dynamic"),
    ("css", "a { translate: 1px }", "properties.translate"),
    ("css", "a { rotate: 1deg }", "properties.rotate"),
    ("css", "@keyframes a { to { scale: 2 } }", "properties.scale"),
    ("css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"),
    ("css", "a { color: rgb(from red r g b) }", "relative_syntax"),
    ("css", "a { overflow: clip }", "overflow.clip"),
    ("css", "a { user-select: none }", "user-select"),
    ("css", "a:popover-open { top: 0 }", "popover-open"),
    ("html", "<p {% if a %}popover{% endif %}></p>", "popover"),
    ("html", '<button popovertarget="{{ a }}"></button>', "popovertarget"),
    ("html", "<search></search>", "elements.search"),
    ("js", "document.body.showPopover();", "showPopover"),
    ("js", "document.querySelector('a')?.checkVisibility();", "checkVisibility"),
    ("js", "const { userActivation } = navigator;", "userActivation"),
    ("js", "AbortSignal.timeout(1);", "timeout_static"),
    ("js", "requestIdleCallback(() => {});", "requestIdleCallback"),
    ("js", "window.requestIdleCallback(() => {});", "requestIdleCallback"),
    ("js", "new OffscreenCanvas(1, 1);", "OffscreenCanvas"),
    ("js", "document.body.addEventListener('scrollend', () => {});", "scrollend"),
    ("js", "document.body.style.translate = '1px';", "properties.translate"),
    ("js", "document.body.animate([{ scale: 2 }], 1);", "properties.scale"),
    ("js", "document.querySelector('a:has(b)');", "selectors.has"),
    ("worker", "URL.canParse('');", "canParse"),
    ("worker", "class A { static {} }", "syntax is too new"),
    ("worker", "/(?<=a)b/.test('');", "syntax is too new"),
]
FINE = [
    ("css", "a { height: 100vh; height: 100dvh }"),
    ("css", "@supports (height: 1dvh) { a { --b: 9dvh } }"),
    ("css", "@supports selector(:has(a)) { a:has(b) { top: 0 } }"),
    ("css", "a { -webkit-user-select: none; user-select: none }"),
    ("css", "@media (max-width: 9px) { a:is(b):focus-visible { transform: scale(2) } }"),
    ("css", "a { text-wrap: balance; scrollbar-width: thin; accent-color: red }"),
    ("css", "@media (forced-colors: active) { a { forced-color-adjust: none } }"),
    ("html", '<dialog {% if popover %}open{% endif %}><input type="range"></dialog>'),
    ("js", "[1].at(-1); document.createElement('dialog').showModal();"),
    ("js", "const ours = { showPopover() {} }; ours.showPopover();"),
    ("js", "if ('wakeLock' in navigator) navigator.wakeLock.request('screen');"),
    ("js", "if ('share' in navigator) navigator.share({});"),
    ("js", "if (document.fullscreenEnabled) document.body.requestFullscreen();"),
    ("worker", WORKER + "scope.addEventListener('push', (event) => event.data?.json());"),
]


def check(folder, samples):
    """The exit code, and what was said of each sample, in a project that has only these."""
    node = node_project(folder)
    paths = [PATHS[kind].format(number) for number, (kind, *_) in enumerate(samples)]
    for path, (kind, text, *_) in zip(paths, samples, strict=True):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(
            f"\n{text}" + ("export {};" if kind in {"js", "worker"} else ""), encoding="utf-8"
        )
    result = run(node, "tools/floor/check.mjs", cwd=folder)
    lines = result.stdout.splitlines()
    return result, [
        str([it for it in lines if it.startswith((f"{path}:2: ", f"{path}: "))]) for path in paths
    ]


def test_each_feature_above_the_floor_is_named_with_its_line(tmp_path):
    result, said = check(tmp_path, TOO_NEW)
    missed = [text for (_, text, name), it in zip(TOO_NEW, said, strict=True) if name not in it]
    assert (result.returncode, missed) == (1, []), result.stderr


def test_old_guarded_and_allowed_features_pass(tmp_path):
    result, _ = check(tmp_path, FINE)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
