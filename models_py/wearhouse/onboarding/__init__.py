"""Write a workspace's first settings, from a look at the files."""
