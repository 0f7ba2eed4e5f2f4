"""Drawing a board, and a drawn board's page."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
