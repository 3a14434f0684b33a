"""Every feature through Python, the command line and HTTP: see docs/speed.md."""
