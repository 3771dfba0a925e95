title: Answer
limits: {tokens: 15000, minutes: 10}
tasks:
  - task: recall
    description: Read the question
    inputs: [request]
    outputs: [question]
  - task: lookup
    description: Look through your articles
    inputs: [question]
    outputs: [passages]
  - task: answer
    description: Answer, and check every sentence
    inputs: [question, passages]
    outputs: [answer]
