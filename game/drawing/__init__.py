"""Where everything on a board is drawn. Plain Python: the templates turn it into SVG."""
