"""Build the bundled lexicon and link network, and tune and evaluate the aligner."""
