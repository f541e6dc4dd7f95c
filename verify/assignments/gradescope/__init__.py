"""The autograder: how it is packed, and what runs in the container."""
