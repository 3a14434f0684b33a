"""The classifier of Yang, Gao, Yu, Zhu and Wen, and its baselines."""
