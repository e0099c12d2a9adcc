"""What `regbench generate` alone needs to know of English: word lists, short names and articles."""
