"""Every route of the app: the JSON API and the pages."""
