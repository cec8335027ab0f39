"""Games in play, the store, history, computer players and the camera, for any host."""
