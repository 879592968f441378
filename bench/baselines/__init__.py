"""The task queues and the bare sender that Hookwell is compared with."""
