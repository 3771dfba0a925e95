"""The workflow runner, and the steps that write posts and digests."""
