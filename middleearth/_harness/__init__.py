"""What the checker and the grader share: running programs, files, and Gradescope."""
