"""The form that adds or edits a webhook: its fields, its state and its preview."""
