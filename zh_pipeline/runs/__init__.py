"""Run a command over a corpus: in several processes or on Ray, into shards that resume."""
