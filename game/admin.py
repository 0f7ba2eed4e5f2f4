"""Registers the models of the `game` app. Each feature has its own part of the admin panel."""

from django.contrib import admin

from game.boards.admin import DrawnBoardAdmin
from game.models import DrawnBoard, Game
from game.play.admin.games import GameAdmin

admin.site.index_template = "admin/overview.html"
admin.site.register(Game, GameAdmin)
admin.site.register(DrawnBoard, DrawnBoardAdmin)
