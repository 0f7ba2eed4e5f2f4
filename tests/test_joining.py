"""Joined modules behave as the separate ones do. The browser tests run the real packs."""

import re
from collections import Counter

from snakes_site.backends.joining import PACKS, join_modules, join_styles
from tests.support.server import ROOT

SOURCES = {
    "js/dom.js": "export const find = 1;\nexport const all = 2;\nexport async function later() {}",
    "js/site.js": 'import { find } from "./dom.js";\nfind();',
    "js/game.js": 'import "./site.js";\nimport("./play.js");',
    "js/board/dice.js": 'import {\n  all,\n} from "../dom.js";\nexport class Die {}\n'
    'import("./counting.js");',
    "js/play.js": 'import * as dice from "./board/dice.js";\nnew dice.Die();',
    "js/board/counting.js": 'import * as dom from "../dom.js";\nimport { Die } from "./dice.js";',
    "js/admin/zone.js": 'import { find } from "../dom.js";',
}


def lines(name):
    return [line for line in join_modules(SOURCES)[name].splitlines() if line]


def test_a_pack_holds_its_imports_in_order_and_takes_the_rest_from_earlier_packs():
    assert lines("js/play.js") == [
        'import { all } from "./site.js";',
        "export class Die {}",
        'import("./board/counting.js");',
        "const dice = { Die };",
        "new dice.Die();",
    ]


def test_a_module_that_is_loaded_later_shares_the_packs_own_copies():
    assert lines("js/board/counting.js") == [
        'import {  } from "../site.js";',
        'import * as dom from "../site.js";',
        'import { Die } from "../play.js";',
    ]


def test_the_admin_does_not_get_the_pages_code():
    assert lines("js/admin/zone.js") == [SOURCES["js/admin/zone.js"]]


def test_styles_take_in_their_imports():
    sources = {"css/base.css": '@import "board.css";\na {}', "css/board.css": "b {}"}
    assert join_styles(sources)["css/base.css"] == "b {}\na {}"


def test_no_two_modules_of_a_real_pack_share_a_top_level_name():
    static = ROOT / "static"
    sources = {
        path.relative_to(static).as_posix(): path.read_text() for path in static.glob("js/**/*.js")
    }
    joined = join_modules(sources)
    for pack in PACKS:
        declared = r"^(?:export )?(?:async )?(?:const|let|function|class) (\w+)"
        names = Counter(re.findall(declared, joined[pack], re.MULTILINE))
        names.update(re.findall(r"\w+", " ".join(re.findall(r"import \{(.*?)\}", joined[pack]))))
        assert names.most_common(1)[0][1] == 1, (pack, names.most_common(3))
