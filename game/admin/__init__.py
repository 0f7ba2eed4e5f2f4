"""The admin panel, for inspecting games. History is read-only, so no edit can corrupt one."""

from django.contrib import admin

from game.admin.boards import DrawnBoardAdmin
from game.admin.games import GameAdmin
from game.models import DrawnBoard, Game

admin.site.index_template = "admin/overview.html"
admin.site.register(Game, GameAdmin)
admin.site.register(DrawnBoard, DrawnBoardAdmin)
