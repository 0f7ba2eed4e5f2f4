"""A game that needs no server: one page, which is downloaded as a file or kept by the browser.

`throws` and `cards` work out beforehand all that the server would decide, `page` puts that beside
the site's own scripts and templates, and `inline` copies those into the page.
"""
