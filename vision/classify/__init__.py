"""Names the upward face in a crop, or says that it is no die."""
