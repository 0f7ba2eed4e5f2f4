"""The files in deploy/, as the tests read them."""

import re

from tests.support.server import ROOT

UNIT = (ROOT / "deploy/snakes-ladders.service").read_text(encoding="utf-8")
ENV_FILE = (ROOT / "deploy/snakes.env").read_text(encoding="utf-8")
UNIT_SETTINGS = dict(re.findall(r"(?m)^(?:Environment=)?([A-Z_]+)=(.*)", UNIT + ENV_FILE))
