"""The admin panel. Moves and rules are read-only, so no edit can corrupt a game.

`games.py` has the `ModelAdmin` and its routes, and is the place to start reading.
"""

from django.contrib import admin

from game.admin.boards import DrawnBoardAdmin
from game.admin.games import GameAdmin
from game.models import DrawnBoard, Game

admin.site.index_template = "admin/overview.html"
admin.site.register(Game, GameAdmin)
admin.site.register(DrawnBoard, DrawnBoardAdmin)
