"""Wrong passwords lock an address out, and a whole school may share that address."""

import pytest
from django.test import Client


@pytest.fixture
def teacher(admin_user, django_user_model):
    return django_user_model.objects.create_user("teacher", password="password", is_staff=True)


def attempt(username, password):
    form = {"username": username, "password": password}
    return Client().post("/admin/login/", form).status_code


@pytest.mark.parametrize("typo", [("teacher", "pasword"), ("taecher", "password")])
def test_typos_are_forgiven_when_their_author_logs_in(teacher, typo):
    for _ in range(6):
        assert attempt(*typo) == 200
        assert attempt("teacher", "password") == 302


def test_logging_in_does_not_forgive_guesses_at_another_account(teacher):
    for _ in range(4):
        assert attempt("admin", "a guess") == 200
        assert attempt("teacher", "password") == 302
    assert attempt("admin", "a guess") == 429
