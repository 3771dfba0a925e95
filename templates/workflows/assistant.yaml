title: Assistant
limits: {tokens: 40000, minutes: 15}
tasks:
  - task: recall
    description: Read the request
    inputs: [request]
    outputs: [question]
  - task: assist
    description: Work on it, a step at a time
    inputs: [question]
    outputs: [answer]
