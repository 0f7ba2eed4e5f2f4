"""Only the sheet may send more than a mebibyte, to the server or through the shipped nginx."""

from tests.support.programs import Nginx

MIB = 2**20
# A body that gets through is refused by the form, which finds no sheet in it.
STATUSES = [
    ("/questions/sheet/save/", 2 * MIB, 400),
    ("/questions/sheet/save/", 8 * MIB, 413),
    ("/questions/check/", MIB, 413),
]


def statuses(teacher):
    return [
        (path, size, teacher.post(path, padding="x" * size).status_code)
        for path, size, _ in STATUSES
    ]


def test_the_server_allows_the_sheet_a_larger_body(server, visit):
    assert statuses(visit(server.url)) == STATUSES


def test_nginx_allows_the_sheet_a_larger_body(new_server, visit):
    nginx = Nginx()
    nginx.upstream_port = new_server(SNAKES_PUBLIC_URL=nginx.url).port
    with nginx:
        assert statuses(visit(nginx.url, tls=nginx.tls)) == STATUSES
