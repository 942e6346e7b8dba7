"""The console that also draws. Only `--window` imports it, since tkinter is slow to load."""
