"""Ready-made bodies: CloudEvents, and messages for Slack, Teams and Discord."""
