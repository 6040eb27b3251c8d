"""Reading an export back, and checking all of it before anything is stored."""
