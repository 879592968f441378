"""Hookwell signs, sends and retries an application's webhooks."""
