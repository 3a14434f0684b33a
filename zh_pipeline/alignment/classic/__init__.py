"""The methods of Huang and Gao (2005) and those that they compare with. None uses translations."""
