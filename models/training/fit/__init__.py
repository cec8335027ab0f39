"""The networks, their datasets and losses, and the training loop."""
