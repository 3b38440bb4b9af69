asyncapi: 3.0.0
info:
  title: Foldsmith
  version: "1"
  description: >-
    Publish instances onto intake, and read generalized-rules or outcomes. Delivery is at least once. Readers ignore
    fields that they don't know.
defaultContentType: application/json
channels:
  intake:
    address: "{prefix}intake"
    description: Instances, as a JSON envelope or as plain IR text.
    parameters: &prefix
      prefix: {description: The deployment's topic prefix., default: foldsmith.}
    messages: {event: {$ref: "#/components/messages/Submission"}}
  generalized-rules:
    address: "{prefix}generalized-rules"
    description: >-
      The revisions of every rule, of which the highest holds. A retraction is a revision too, and never a tombstone.
      Compacted, and kept for good.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/RuleEvent"}}
  outcomes:
    address: "{prefix}outcomes"
    description: One outcome for each pair that was submitted.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/OutcomeEvent"}}
  dead-letters:
    address: "{prefix}dead-letters"
    description: Records that a service could not work on, with the cause.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/DeadLetter"}}
  work.proposer:
    address: "{prefix}work.proposer"
    description: Requests for candidates.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/WorkEvent"}}
  work.instantiator:
    address: "{prefix}work.instantiator"
    description: Rules whose widths are to be fanned out.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/WorkEvent"}}
  work.syntax-checker:
    address: "{prefix}work.syntax-checker"
    description: Drafts to parse.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/WorkEvent"}}
  work.verifier:
    address: "{prefix}work.verifier"
    description: Candidates and chunks of widths to prove, and proofs to confirm.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/WorkEvent"}}
  work.verifier-slow:
    address: "{prefix}work.verifier-slow"
    description: Proofs that outlasted the short limit.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/WorkEvent"}}
  work.profitability:
    address: "{prefix}work.profitability"
    description: Proved candidates to price.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/WorkEvent"}}
  verdicts:
    address: "{prefix}verdicts"
    description: The end of each item of work, for the orchestrator.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/WorkEvent"}}
  withdrawals:
    address: "{prefix}withdrawals"
    description: Cancelled jobs and closed rounds, which every worker reads outside any consumer group.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/Withdrawal"}}
  work.searches:
    address: "{prefix}work.searches"
    description: Graphs from a mining client, for the proposers.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/SearchRequest"}}
  search-answers:
    address: "{prefix}search-answers"
    description: The targets that the proposers found for those graphs.
    parameters: *prefix
    messages: {event: {$ref: "#/components/messages/SearchAnswer"}}
operations:
  takeInstance: {action: receive, channel: {$ref: "#/channels/intake"}}
  publishRule: {action: send, channel: {$ref: "#/channels/generalized-rules"}}
  publishOutcome: {action: send, channel: {$ref: "#/channels/outcomes"}}
  publishDeadLetter: {action: send, channel: {$ref: "#/channels/dead-letters"}}
components:
  messages:
    Submission: {payload: {$ref: Submission.schema.json}}
    RuleEvent: {payload: {$ref: RuleEvent.schema.json}}
    OutcomeEvent: {payload: {$ref: OutcomeEvent.schema.json}}
    DeadLetter: {payload: {$ref: DeadLetter.schema.json}}
    WorkEvent: {payload: {$ref: WorkEvent.schema.json}}
    Withdrawal: {payload: {$ref: Withdrawal.schema.json}}
    SearchRequest: {payload: {$ref: SearchRequest.schema.json}}
    SearchAnswer: {payload: {$ref: SearchAnswer.schema.json}}
