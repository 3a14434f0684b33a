"""Convert the Sinica Treebank, and train, compare and export the transition parsers."""
