"""Write mined phrase pairs."""
