#!/usr/bin/env python
from snakes_site.cli import main

if __name__ == "__main__":
    main()
