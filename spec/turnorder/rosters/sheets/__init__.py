"""Files that character-building programs write."""
