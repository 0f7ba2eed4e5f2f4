"""What every feature uses: codes, names, cookies, refusals, limits and workbooks."""
