"""The host that runs Pipsight inside a browser, with no server. docs/phone.md describes it."""
