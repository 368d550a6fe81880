"""What two or more games share. No game imports another, so it is written here once."""
