"""What the two command lines share. It knows no game, and only they import it."""
