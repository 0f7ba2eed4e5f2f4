"""The admin panel, for inspecting games. History is read-only, so no edit can corrupt one."""

from django.contrib import admin

from game.admin.boards import DrawnBoardAdmin
from game.admin.games import GameAdmin
from game.admin.site import Panel
from game.models import DrawnBoard, Game

# The default site stays the one that is served, with whatever other apps have registered on it.
admin.site.__class__ = Panel
admin.site.register(Game, GameAdmin)
admin.site.register(DrawnBoard, DrawnBoardAdmin)
