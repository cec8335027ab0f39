"""The JSON routes, a blueprint for each feature. docs/http.md describes them."""
