"""Whose files these are, and how to get a Java or Python game ready to run."""
