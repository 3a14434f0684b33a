"""What the `summarize` command reads and writes."""
