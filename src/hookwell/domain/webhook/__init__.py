"""The options that users can set on a webhook. Start with `options.py`, which declares them."""
