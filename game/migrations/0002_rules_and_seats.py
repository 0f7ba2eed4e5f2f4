"""Room for rules, six seats and absent players. The defaults are the kata's game."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.common.codes
import game.models


class WithTheNextField(migrations.SeparateDatabaseAndState):
    """Changes that SQLite takes in with the field that is added next.

    It copies the whole table for each change, and a hundred thousand games have millions of moves.
    """

    reversible = False

    def __init__(self, database_operations: list[Any]) -> None:
        super().__init__(database_operations, state_operations=database_operations)

    def database_forwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        if schema_editor.connection.vendor != "sqlite":
            super().database_forwards(app_label, schema_editor, *states)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DrawnBoard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=game.common.codes.new_code,
                        max_length=12,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("jumps", models.JSONField()),
                ("browser", models.CharField(blank=True, db_index=True, max_length=64)),
                ("creator", models.CharField(blank=True, max_length=32)),
                (
                    "created_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="created"
                    ),
                ),
            ],
            options={
                "verbose_name": "drawn board",
                "verbose_name_plural": "drawn boards",
            },
        ),
        migrations.CreateModel(
            name="FaceCounts",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_move", models.BigIntegerField(default=0)),
                ("people", models.JSONField(default=dict)),
                ("robots", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(max_length=64)),
                ("is_answered", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AlterModelOptions(
            name="game",
            options={
                "permissions": (
                    ("issue_private_link", "Can make a new private link for a player"),
                ),
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.AddField(
            model_name="holder",
            name="is_listed",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="requests",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="asked_by",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="board_choice",
            field=models.CharField(default="classic", max_length=12, verbose_name="board"),
        ),
        migrations.AddField(
            model_name="game",
            name="dice",
            field=models.PositiveSmallIntegerField(default=2, verbose_name="dice"),
        ),
        migrations.AddField(
            model_name="game",
            name="finish",
            field=models.CharField(
                choices=[("bounce", "Land exactly"), ("reach", "Just get there")],
                default="bounce",
                max_length=6,
                verbose_name="finish",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="jumps",
            field=models.JSONField(default=game.models.kata_jumps),
        ),
        migrations.AddField(
            model_name="game",
            name="resumed_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="game",
            name="screen",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
        migrations.AddField(
            model_name="game",
            name="seats",
            field=models.PositiveSmallIntegerField(default=2, verbose_name="seats"),
        ),
        migrations.AddField(
            model_name="game",
            name="series",
            field=models.CharField(
                db_index=True, default=game.common.codes.new_code, max_length=12
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="side",
            field=models.PositiveSmallIntegerField(default=10),
        ),
        WithTheNextField(
            database_operations=[
                migrations.RemoveConstraint(
                    model_name="game",
                    name="game_mode_known",
                ),
                migrations.RemoveConstraint(
                    model_name="game",
                    name="game_status_fits_winner_and_mode",
                ),
                migrations.AlterField(
                    model_name="game",
                    name="mode",
                    field=models.CharField(
                        choices=[
                            ("friend", "With a friend"),
                            ("computer", "Against the computer"),
                            ("local", "On one screen"),
                            ("screen", "Round a big screen"),
                        ],
                        default="friend",
                        max_length=8,
                        verbose_name="mode",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="game",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("mode__in", ["friend", "computer", "local", "screen"])),
                        name="game_mode_known",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="game",
                    constraint=models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("mode__in", ["friend", "screen"]),
                                ("status", "waiting"),
                                ("winner__isnull", True),
                            ),
                            models.Q(("status", "playing"), ("winner__isnull", True)),
                            models.Q(
                                ("status", "finished"),
                                ("winner__isnull", False),
                                ("winner__range", (1, models.F("seats"))),
                            ),
                            _connector="OR",
                        ),
                        name="game_status_fits_winner_and_mode",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="game",
                    constraint=models.CheckConstraint(
                        condition=models.Q(
                            ("dice__in", (2, 1)),
                            ("finish__in", ["bounce", "reach"]),
                            ("seats__range", (2, 6)),
                            ("side__range", (5, 10)),
                        ),
                        name="game_rules_known",
                    ),
                ),
            ]
        ),
        migrations.AddField(
            model_name="game",
            name="counting",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="has_stand_in",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="label",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="link_key",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="search_name",
            field=game.models.SearchNameField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="seen_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="token",
            field=models.CharField(blank=True, max_length=8),
        ),
        WithTheNextField(
            database_operations=[
                migrations.RemoveConstraint(
                    model_name="player",
                    name="player_seat_exists",
                ),
                migrations.AddConstraint(
                    model_name="player",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("seat__range", (1, 6))), name="player_seat_exists"
                    ),
                ),
            ]
        ),
        migrations.AddField(
            model_name="player",
            name="has_left",
            field=models.BooleanField(default=False),
        ),
        WithTheNextField(
            database_operations=[
                migrations.RemoveConstraint(
                    model_name="move",
                    name="move_seat_exists",
                ),
                migrations.AlterField(
                    model_name="move",
                    name="die2",
                    field=models.PositiveSmallIntegerField(blank=True, null=True),
                ),
                migrations.AddConstraint(
                    model_name="move",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("seat__range", (1, 6))), name="move_seat_exists"
                    ),
                ),
            ]
        ),
        migrations.AddField(
            model_name="move",
            name="by_stand_in",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
