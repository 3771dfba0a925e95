title: Blog post
tasks:
  - task: analyze
    description: Work out what is being asked for
    inputs: [request]
    outputs: [intent, queries]
  - task: search
    description: Gather passages from your articles
    inputs: [queries]
    outputs: [passages]
  - task: plan
    description: Choose a title and sections
    inputs: [intent, passages]
    outputs: [outline]
  - task: write
    description: Draft each section
    inputs: [intent, outline]
    outputs: [draft]
  - task: check
    description: Check every sentence against its source
    inputs: [draft]
    outputs: [post]
