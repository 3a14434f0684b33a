"""The methods of Shih et al. (2015), which read words and a background collection."""
