"""Read and write parallel text: documents, translation memories, glossaries and links."""
