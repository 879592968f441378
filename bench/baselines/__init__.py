"""What Hookwell is measured against."""
