"""What every layer uses: errors, limits, names, described fields and files."""
