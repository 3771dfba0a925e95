# CatchUp's settings and subscriptions. Every key is optional; docs/settings.md lists them all.
# A running server picks up your edits, and CatchUp keeps your comments when it edits the file.

# language: en                # of summaries, digests and posts
# timezone: Asia/Tokyo        # default: this machine's

# CatchUp works without a language model. To use one, name any OpenAI-compatible endpoint:
# llm:
#   base_url: http://localhost:11434/v1
#   model: qwen3:8b
#   api_key: ${MY_KEY}        # from the environment or data/secrets.env

# digest:
#   at: "07:00"

# rules:
#   - mute: horoscope
#   - star: {author: Ada Lovelace}

feeds:
  - {url: "https://feeds.bbci.co.uk/news/world/rss.xml", folder: World}
  - {url: "https://www.theguardian.com/world/rss", folder: World}
  - {url: "https://feeds.npr.org/1001/rss.xml", folder: World}
  - {url: "https://feeds.arstechnica.com/arstechnica/index", folder: Technology}
  - {url: "https://www.theverge.com/rss/index.xml", folder: Technology}
  - {url: "https://simonwillison.net/atom/everything/", folder: Technology}
  - {url: "https://www.quantamagazine.org/feed/", folder: Science}
  - {url: "https://www.nasa.gov/feed/", folder: Science}
