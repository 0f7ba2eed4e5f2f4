"""Boards: the art for any board, the editor, and the boards that people save."""
