"""The pages, a blueprint for each kind: the game, its set-up, rules, history, the review and the TV."""
