import pytest
from django.contrib.auth.models import Permission
from django.test import Client


def log_in(client, user):
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def admin(admin_user):
    return log_in(Client(), admin_user)


@pytest.fixture
def staff(django_user_model):
    def with_permissions(*names):
        user = django_user_model.objects.create_user("+".join(("staff", *names)), is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=names))
        return log_in(Client(), user)

    return with_permissions
