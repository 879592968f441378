"""Actions that create, read and change webhooks, and the checks of their options."""
