"""`make bench`: the real server beside a bare relay. docs/performance.md has the method."""
