title: Digest
limits:
  minutes: 10
tasks:
  - task: select
    description: Pick the top stories since the last digest
    outputs: [stories]
  - task: condense
    description: Write and check the summaries that are missing
    inputs: [stories]
    outputs: [summarised stories]
  - task: digest
    description: Group the stories by topic
    inputs: [summarised stories]
    outputs: [digest]
