# Prometheus alert rules, for a scrape job named hookwell. Every node reports the whole
# installation, hence max and not sum. No rule that pages depends on a customer's endpoint.
groups:
  - name: hookwell
    rules:
      - alert: HookwellDown
        expr: max(up{job="hookwell"}) == 0 or absent(up{job="hookwell"})
        for: 2m
        labels: {severity: page}
        annotations: {summary: "Hookwell, or its database, does not answer"}

      - alert: HookwellHasNoWorker
        expr: max(hookwell_workers) == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "No process is delivering"}

      - alert: HookwellIsBehind
        expr: max(hookwell_oldest_due_seconds{waiting_for="hookwell"}) > 60
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Due deliveries have waited over a minute for Hookwell"}

      - alert: HookwellCannotSend
        expr: max(hookwell_cannot_send) == 1
        for: 1m
        labels: {severity: page}
        annotations: {summary: "Deliveries wait for a fault of Hookwell's own: hookwell status says which"}

      - alert: HookwellHasOwnFaults
        expr: max(rate(hookwell_own_faults_total[2m])) > 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Requests fail on Hookwell's side: check the proxy, DNS and open files"}

      - alert: HookwellOutboxIsStuck
        expr: min(hookwell_outbox_up) == 0 or max(hookwell_outbox_oldest_seconds) > 60
        for: 5m
        labels: {severity: page}
        annotations: {summary: "The outbox is failing, or its rows wait over a minute: hookwell status says why"}

      - alert: HookwellOutboxHasRejectedRows
        expr: max(hookwell_outbox_rejected_rows) > 0
        labels: {severity: ticket}
        annotations: {summary: "Outbox rows were set aside: run hookwell outbox rejected"}

      - alert: HookwellErasureIsOverdue
        expr: max(hookwell_erasure_overdue) == 1
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "Erased data is still in the SQLite file: hookwell status says why"}

      - alert: HookwellHasLaggingWebhooks
        expr: max(hookwell_webhooks{state="lagging"}) > 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Deliveries are over five minutes late: run hookwell webhooks list --state lagging"}

      - alert: HookwellDeliveriesExpired
        expr: max(increase(hookwell_attempts_total{outcome="expired"}[1h])) > 0
        labels: {severity: ticket}
        annotations: {summary: "Deliveries expired before they could be sent, and need a recovery"}

      - alert: HookwellPausedManyWebhooks
        expr: sum(max by (reason) (increase(hookwell_pauses_total[1h]))) > 10
        labels: {severity: ticket}
        annotations: {summary: "Over ten webhooks were paused in an hour, which may have one cause"}
