"""Reads the PDF files that browsers print, with Poppler's programs."""

import subprocess

from tests.support.programs import require


def _poppler(program, pdf, *arguments):
    command = [require("poppler-utils", program), *arguments]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def texts(pdf):
    """Return the text of each page, with single spaces between its words."""
    pages = _poppler("pdftotext", pdf, "-raw", "-", "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def greys(pdf):
    """Return the first page as a grey picture, with one byte from 0 to 255 for each pixel."""
    return _poppler("pdftoppm", pdf, "-gray", "-r", "150", "-l", "1", "-").split(b"\n", 3)[3]


def ink(pdf):
    return sum(255 - grey for grey in greys(pdf))
