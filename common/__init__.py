"""What every layer shares: errors, progress, and careful reading and writing of files."""
