"""All that runs a network: the model file, its sessions, a speaker's state, and batching."""
