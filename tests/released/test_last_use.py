"""Boards and sets from before their use was noted."""

from tests.released.frozen import V3
from tests.released.upgrading import upgraded_server

OLD_ROWS = """
INSERT INTO game_drawnboard (code, title, side, jumps, browser, creator, created_at)
VALUES ('CDFHJKMNPQRT', 'El RÍO', 5, '[[3, 12]]', '', '', '2020-01-01 00:00:00');
UPDATE questions_questionset SET created_at = '2020-01-01 00:00:00';
"""


def test_old_boards_and_sets_count_as_used_and_can_be_searched(tmp_path, prepared_folder):
    dump = (V3.folder / "database.sql").read_text(encoding="utf-8") + OLD_ROWS
    with upgraded_server(dump, "sqlite", tmp_path, prepared_folder) as server:
        server.manage("prune", "--days", "1").check_returncode()
        with server.sqlite() as database:
            query = "SELECT search_title FROM game_drawnboard WHERE code = 'CDFHJKMNPQRT'"
            assert database.execute(query).fetchall() == [("el rio",)]
            words = database.execute("SELECT search_words FROM questions_questionset").fetchall()
    assert len(words) == 6
    assert any("peru" in text for (text,) in words)
