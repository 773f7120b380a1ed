"""One reader for each format. It says what a file holds, and leaves headers and labels to others."""
