"""Two classic console games, a checker for transcripts, and a grader."""
