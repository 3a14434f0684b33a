"""Words, tags, entities and dependency trees."""
