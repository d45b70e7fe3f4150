"""What outlives a run: settings, cached analyses and unpacked archives."""
