"""Installing the site on a home screen, and the page that shows when it cannot be reached."""
