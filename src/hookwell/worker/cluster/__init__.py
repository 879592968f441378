"""What a node does to work beside others on PostgreSQL."""
