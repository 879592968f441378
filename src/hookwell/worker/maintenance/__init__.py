"""The background services that remove old data, store metrics and watch the clock."""
