"""Composes and sends the emails that tell an account about problems with its webhooks."""
