"""Behind a proxy that is set up badly, the game works or says what to change."""

import pytest

from tests.support.waiting import until

PUBLIC = "https://snakes.example.org:8443"
TOKEN = "a" * 32


def submit(visit, server, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    client = visit(server.url, Cookie=f"csrftoken={TOKEN}", **headers).http
    return client.post(f"{server.url}/games/", data={"csrfmiddlewaretoken": TOKEN})


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "game.test", "Origin": "https://game.test", "X_Forwarded_Proto": "https"},
        {"Host": "game.test", "Origin": "null", "Sec_Fetch_Site": "same-origin"},
    ],
    ids=["TLS", "no-referrer"],
)
def test_what_is_safe_works_with_no_settings(server, visit, headers):
    assert submit(visit, server, **headers).status_code == 302


@pytest.mark.parametrize(
    ("headers", "status", "cure"),
    [
        ({"Host": "game.test", "Origin": "https://game.test"}, 403, "URL to https://game.test."),
        ({"Host": "game.test", "Origin": "http://game.test:81"}, 403, "dropped the port"),
        ({"Origin": "null"}, 403, "Referrer-Policy: no-referrer"),
        ({"X_Forwarded_Proto": "https"}, 403, "Referrer-Policy: no-referrer"),
        ({"Host": "my_pc:8000"}, 400, "my_pc:8000 has an underscore"),
    ],
    ids=["silent TLS", "no port", "no origin", "no referrer", "underscore"],
)
def test_the_rest_names_its_cure_on_the_page_and_in_the_log(server, visit, headers, status, cure):
    logged = len(server.log)
    page = submit(visit, server, **headers)
    assert (page.status_code, cure in page.text) == (status, True)
    assert "no está configurado" in submit(visit, server, Accept_Language="es", **headers).text
    until(lambda: cure in server.log[logged:])


@pytest.mark.parametrize("origin", ["null", "https://elsewhere.test"])
@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_a_form_from_another_site_is_refused_and_no_proxy_is_blamed(server, visit, origin, site):
    page = submit(visit, server, Origin=origin, Sec_Fetch_Site=site)
    assert (page.status_code, "proxy" in page.text) == (403, False)


def test_blocked_cookies_are_still_explained(server, visit):
    page = visit(server.url).http.post(f"{server.url}/games/")
    assert (page.status_code, "needs cookies" in page.text) == (403, True)


def test_the_public_url_cures_them_and_lets_any_probe_in(new_server, visit):
    server = new_server(SNAKES_PUBLIC_URL=PUBLIC)
    for host in ("snakes.example.org:8443", "snakes.example.org", f"127.0.0.1:{server.port}"):
        page = submit(visit, server, Host=host, Origin=PUBLIC)
        assert page.status_code == 302
        game = visit(server.url, Host=host).get(page.headers["location"])
        assert "wss://snakes.example.org:8443" in game.headers["content-security-policy"]
    for host in ("10.1.2.3:8000", "snakes", "snakes_web_1:8000"):
        probe = visit(server.url, Host=host)
        assert probe.get("/healthz").json() == {"database": True, "channel_layer": True}
        page = probe.get("/")
        assert (page.status_code, f"This game is at {PUBLIC}" in page.text) == (400, True)
    assert "ALLOWED_HOSTS" not in server.log
