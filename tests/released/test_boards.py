"""Boards from before their use was noted."""

from tests.released.frozen import V3
from tests.released.upgrading import upgraded_server

OLD_BOARD = """
INSERT INTO game_drawnboard (code, title, side, jumps, browser, creator, created_at)
VALUES ('CDFHJKMNPQRT', 'El RÍO', 5, '[[3, 12]]', '', '', '2020-01-01 00:00:00');
"""


def test_an_old_board_counts_as_used_at_the_upgrade(tmp_path, prepared_folder):
    dump = (V3.folder / "database.sql").read_text(encoding="utf-8") + OLD_BOARD
    with upgraded_server(dump, "sqlite", tmp_path, prepared_folder) as server:
        server.manage("prune", "--days", "1").check_returncode()
        with server.sqlite() as database:
            query = "SELECT search_title FROM game_drawnboard WHERE code = 'CDFHJKMNPQRT'"
            assert database.execute(query).fetchall() == [("el rio",)]
