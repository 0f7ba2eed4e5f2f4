#!/usr/bin/env python
import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not find_spec("django"):
        sys.exit("Django is not installed. Activate .venv, or run: pip install -r requirements.txt")
    from snakes_site.cli import main

    main()
