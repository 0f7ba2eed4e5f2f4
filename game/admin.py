"""Registers the models of the `game` app. Each feature has its own part of the admin panel."""

from django.contrib import admin
from django.contrib.auth.models import Group, User

from game.boards.admin import DrawnBoardAdmin
from game.common.admin.accounts import GroupAdmin, UserAdmin
from game.models import DrawnBoard, Game
from game.play.admin.games import GameAdmin

admin.site.index_template = "admin/overview.html"
admin.site.register(Game, GameAdmin)
admin.site.register(DrawnBoard, DrawnBoardAdmin)
admin.site.unregister([User, Group])
admin.site.register(User, UserAdmin)
admin.site.register(Group, GroupAdmin)
