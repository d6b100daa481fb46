"""Records as a web page for others to replay."""
