"""A template loader that keeps the templates' indentation out of the pages."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    """Removes the spaces that start each line, which cost about 0.6 KB a page even after gzip.

    Only the template's own text changes. Variables keep their spaces, and errors keep their line
    numbers. A `blocktranslate` that spans lines must be `trimmed` to match its translation.
    """

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
