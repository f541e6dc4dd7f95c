"""All that a verdict of "refuted" rests on. Nothing here draws a sample or uses a tolerance."""
