"""What every layer uses: errors, text, progress and the writing of files."""
