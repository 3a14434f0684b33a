"""The `zh-pipeline` command."""
