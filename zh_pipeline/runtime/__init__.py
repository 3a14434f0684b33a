"""What the components need from the libraries that run them."""
