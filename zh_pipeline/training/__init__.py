"""The steps of the workflows in `project.yml`."""
