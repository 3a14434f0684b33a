"""Workflows for speech: the model of breaks, the prosodic SVM, and recognition errors."""
