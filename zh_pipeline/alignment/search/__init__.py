"""The default bead search: anchors, a band, a lattice of beads and their scores."""
