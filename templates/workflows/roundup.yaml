title: Weekly round-up
tasks:
  - task: analyze
    description: Work out what is being asked for
    inputs: [request]
    outputs: [intent]
  - task: gather
    description: Gather the biggest stories since the last round-up
    inputs: [intent]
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
