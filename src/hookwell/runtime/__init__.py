"""The long-lived objects of a running server, which actions and background loops share."""
