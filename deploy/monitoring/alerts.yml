groups:
  - name: foldsmith
    rules:
      - alert: FoldsmithNoOrchestrator
        expr: absent(foldsmith_jobs_in_flight)
        for: 5m
        labels: {severity: critical}
        annotations: {summary: No orchestrator answers. Instances wait on the intake topic.}
      - alert: FoldsmithStalled
        expr: max(foldsmith_jobs_in_flight) > 0 unless sum(rate(foldsmith_verdicts_total[10m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: Jobs are in flight and no verdict arrives. The backlog shows which service is away.}
      - alert: FoldsmithRefutation
        expr: >-
          foldsmith_verdicts_total{kind="refuted"}
          unless foldsmith_verdicts_total{kind="refuted"} == foldsmith_verdicts_total{kind="refuted"} offset 1h
        labels: {severity: critical}
        annotations: {summary: Alive2 refuted a rule that Foldsmith had proved. The failed outcome has the proof.}
      - alert: FoldsmithRetraction
        expr: sum(increase(foldsmith_rules_total{kind="retracted"}[1h])) > 0
        labels: {severity: warning}
        annotations: {summary: 'Rules were retracted. GET /api/rules?retracted=true has the reasons.'}
      - alert: FoldsmithStaleRules
        expr: max(foldsmith_stale_rules) > 0 and max(delta(foldsmith_stale_rules[30m])) >= 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: Rules wait to be proved again and get no fewer. Check that the workers are upgraded and ready.}
      - alert: FoldsmithBacklogGrows
        expr: max(foldsmith_jobs_queued) > 1000 and max(deriv(foldsmith_jobs_queued[30m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: Instances arrive faster than they end.}
      - alert: FoldsmithFailures
        expr: sum(rate(foldsmith_results_total{status="failed"}[15m])) / sum(rate(foldsmith_results_total[15m])) > 0.05
        for: 15m
        labels: {severity: warning}
        annotations: {summary: More than one job in twenty fails.}
      - alert: FoldsmithDeadLetters
        expr: sum(increase(foldsmith_dead_letters_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: Records were set aside. The command dead-letters lists them.}
      - alert: FoldsmithLostWork
        expr: sum(increase(foldsmith_rounds_resent_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: Records vanished from an inner topic. Check its retention and replication.}
      - alert: FoldsmithSolversRestart
        expr: rate(foldsmith_solver_starts_total[15m]) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: 'Solver processes keep ending, by crashes, limits or moves to the slow topic.'}
