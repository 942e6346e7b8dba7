"""Two classic console games, and a checker for their transcripts."""
