"""The pages under /portal, where a customer manages the webhooks of one account."""
