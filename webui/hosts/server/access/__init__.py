"""Who may see and change the games: the key, the cookie, and screens that join by a code."""
