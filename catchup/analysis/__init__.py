"""Understanding articles: summaries, tags, topics, stories, search, ranking and the fact check."""
