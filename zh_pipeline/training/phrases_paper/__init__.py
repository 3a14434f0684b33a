"""Train the phrase paper's classifiers, and print its table."""
