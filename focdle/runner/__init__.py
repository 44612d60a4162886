"""Someone else's file, called in a child process. It knows no law."""
