"""What can be set on a webhook."""
