"""Rules about plain text: scripts, sentences, clauses and wrapped lines."""
