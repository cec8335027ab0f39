"""The host that runs Pipsight inside a browser, with no server. docs/design.md describes it."""
