"""The probes, which run inside a submission's process, and the client that talks to them."""
