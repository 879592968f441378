"""What people set up and remove: accounts, webhooks, event types and credentials."""
