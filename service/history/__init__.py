"""Past games: lists, statistics, reviews, export and import."""
