"""What only the Troll Game's tests need."""
