"""Pages: the customers' portal and the operator's console."""
