"""Convert treebanks, distil the teacher into the student, and export it."""
