"""From a source file to the sheet that students get, and its key."""
