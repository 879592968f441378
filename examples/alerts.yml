# Prometheus alert rules for a scrape job named hookwell. docs/how-to/runbook.md explains how to
# respond to them.
#
# The rules use max instead of sum, because every node reports the values of the whole installation.
# A customer's broken endpoint cannot trigger a rule with the severity "page".
groups:
  - name: hookwell
    rules:
      - alert: HookwellDown
        expr: max(up{job="hookwell"}) == 0 or absent(up{job="hookwell"})
        for: 2m
        labels: {severity: page}
        annotations: {summary: "Hookwell or its database is not responding"}

      - alert: HookwellHasNoWorker
        expr: max(hookwell_workers) == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "No worker is running, so no deliveries are being sent"}

      - alert: HookwellIsBehind
        expr: max(hookwell_oldest_due_seconds{waiting_for="hookwell"}) > 60
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Hookwell is more than a minute late in sending due deliveries"}

      - alert: HookwellCannotSend
        expr: max(hookwell_cannot_send) == 1
        for: 1m
        labels: {severity: page}
        annotations: {summary: "Hookwell cannot send. Run hookwell status to see the cause"}

      - alert: HookwellHasOwnFaults
        expr: max(rate(hookwell_own_faults_total[2m])) > 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Requests are failing on Hookwell's side. Check the proxy, DNS and the limit on open files"}

      - alert: HookwellOutboxIsStuck
        expr: min(hookwell_outbox_up) == 0 or max(hookwell_outbox_oldest_seconds) > 60
        for: 5m
        labels: {severity: page}
        annotations: {summary: "The outbox is failing or is more than a minute behind. Run hookwell status to see the cause"}

      - alert: HookwellOutboxHasRejectedRows
        expr: max(hookwell_outbox_rejected_rows) > 0
        labels: {severity: ticket}
        annotations: {summary: "Some outbox rows could not be published. Run hookwell outbox rejected to list them"}

      - alert: HookwellErasureIsOverdue
        expr: max(hookwell_erasure_overdue) == 1
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "Erased data is still in the SQLite file. Run hookwell status to see the cause"}

      - alert: HookwellHasLaggingWebhooks
        expr: max(hookwell_webhooks{state="lagging"}) > 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Deliveries are more than five minutes late. Run hookwell webhooks list --state lagging"}

      - alert: HookwellDeliveriesExpired
        expr: max(increase(hookwell_attempts_total{outcome="expired"}[1h])) > 0
        labels: {severity: ticket}
        annotations: {summary: "Deliveries expired before they could be sent. Run hookwell recover to send them"}

      - alert: HookwellPausedManyWebhooks
        expr: sum(max by (reason) (increase(hookwell_pauses_total[1h]))) > 10
        labels: {severity: ticket}
        annotations: {summary: "More than ten webhooks were paused in an hour. Look for a common cause"}
