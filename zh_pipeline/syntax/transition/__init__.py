"""The arc-standard parser of Lee and Wang (2018): an MLP or a stack-GRU, and a beam."""
