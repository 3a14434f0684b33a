"""`python -m zh_pipeline` is the `zh-pipeline` command."""

from zh_pipeline.cli.app import main

if __name__ == "__main__":
    main()
