from django.apps import AppConfig


class QuestionGamesConfig(AppConfig):
    name = "game.kinds.questions"
    label = "question_games"  # The app that stores the sets is called `questions`.
