"""The command `verify print`: choose results, check them, and write them as a handout."""
