"""The bundles in static/dist/, and the tool that writes them."""

import json
import re
import shutil

import pytest
from django.template import Context, Template

from tests.support.programs import node_project
from tests.support.server import ROOT, run
from tests.support.stored import started


def bundles_in(page):
    return re.findall(r'"/static/dist/(\w+)\.\w{8}\.(\w+)"', page)


@pytest.mark.django_db
def test_an_invitation_needs_only_the_six_files_that_a_browser_fetches_at_once(client):
    """A script splits a shared chunk in two if it uses part of `site.js` without importing it."""
    page = client.get(client.post("/games/").url).text
    head = page.partition("</head>")[0]
    assert sorted(bundles_in(head)) == [  # The sixth is the translations.
        ("base", "css"),
        ("chunk", "js"),
        ("game", "css"),
        ("game", "js"),
        ("guard", "js"),
    ]


@pytest.mark.django_db
def test_a_game_in_play_preloads_play_and_one_more_chunk(client):
    """A lazy module splits that chunk if it imports a part from anywhere but `parts.js`."""
    preloads = re.findall(r'"modulepreload" href=(".*?")', client.get(f"/g/{started().code}/").text)
    assert [name for name, _ in bundles_in("".join(preloads))] == ["chunk", "play", "chunk"]


def test_a_script_without_a_bundle_is_an_error():
    with pytest.raises(ValueError, match="make bundles"):
        Template('{% load scripts %}{% module "js/pages/new.js" %}').render(Context())


@pytest.mark.slow
class TestTheBuild:
    @pytest.fixture
    def build(self, tmp_path):
        node = node_project(tmp_path)
        shutil.copytree(ROOT / "static", tmp_path / "static")
        return lambda *options: run(node, "tools/build.mjs", *options, cwd=tmp_path)

    def test_it_finds_new_sources_and_removes_old_bundles(self, build, tmp_path):
        static = tmp_path / "static"
        assert build("--check").returncode == 0, "Run `make bundles`"
        (static / "js/pages/editor.js").unlink()
        (static / "js/pages/wall").mkdir()
        (static / "js/pages/wall/wall.js").write_text(
            'import("../../play/play.js");', encoding="utf-8"
        )
        (static / "css/wall.css").write_text("a { top: 0 }", encoding="utf-8")
        (static / "js/kinds/toy").mkdir()
        (static / "js/kinds/toy/kind.js").write_text(
            'export { caption as create } from "../../play/parts.js";', encoding="utf-8"
        )
        before = json.loads((static / "dist/manifest.json").read_text(encoding="utf-8"))
        assert build("--check").returncode == 1
        build().check_returncode()
        assert build("--check").returncode == 0
        after = json.loads((static / "dist/manifest.json").read_text(encoding="utf-8"))
        assert set(after["js/pages/wall"]) >= {"js/pages/wall/wall.js", "js/play/play.js"}
        assert len(after["js/pages"]["js/play/play.js"]) == len(
            before["js/pages"]["js/play/play.js"]
        )
        assert "js/kinds/toy/kind.js" in after["js/pages"]
        assert (static / after["css"]["css/wall.css"][0]).is_file()
        assert list(static.glob("dist/editor.*.js")) == []

    def test_it_rewrites_new_syntax_for_the_oldest_browsers(self, build, tmp_path):
        samples = {
            "js/pages/new.js": ("class A { static { alert(1) } }", "static"),
            "js/common/guard.js": ("alert(() => 1);", "=>"),
            "css/nested.css": ("a { &:hover { top: 0 } }", "&"),
            "css/range.css": ("@media (width <= 9px) { a { top: 0 } }", "<="),
        }
        for name, (text, _) in samples.items():
            (tmp_path / "static" / name).write_text(text, encoding="utf-8")
        build().check_returncode()
        for name, (_, syntax) in samples.items():
            (bundle,) = tmp_path.glob(f"static/dist/{name.split('/')[-1].replace('.', '.*.')}")
            assert syntax not in bundle.read_text(encoding="utf-8")

    @pytest.mark.parametrize(
        ("name", "text"),
        [
            ("pages/new.js", "alert(/(?<=a)b/);"),
            ("pages/new.js", "alert(/a/v);"),
            ("common/guard.js", "const a = alert();"),
        ],
    )
    def test_it_refuses_syntax_that_it_cannot_rewrite(self, build, tmp_path, name, text):
        (tmp_path / "static/js" / name).write_text(text, encoding="utf-8")
        result = build()
        assert (result.returncode, f"js/{name}:1:" in result.stderr) == (1, True)
