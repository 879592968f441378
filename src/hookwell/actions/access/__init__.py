"""Actions that control and record access: API tokens, sign-ins and the audit log."""
