"""What authors use: theorems, errata, and the steps of a proof."""
