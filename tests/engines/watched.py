"""The tests' server, with `watching.js` at the top of each page.

WebKit's driver neither reports a page's errors nor runs a script before the page's own.
"""

from importlib import import_module
from pathlib import Path

from django.http import HttpResponse

SCRIPT = Path(__file__).with_name("watching.js")


def middleware(get_response):
    def watch(request):
        if request.path == f"/{SCRIPT.name}":
            return HttpResponse(SCRIPT.read_bytes(), content_type="text/javascript")
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            tag = f'<head><script src="/{SCRIPT.name}"></script>'
            response.content = response.content.replace(b"<head>", tag.encode(), 1)
        return response

    return watch


if __name__ == "__main__":
    import_module("snakes_site.settings").MIDDLEWARE.append("tests.engines.watched.middleware")
    import_module("tests.support.launcher")
