"""Grades in words and in files: a student's report, the gradebook and the upload."""
