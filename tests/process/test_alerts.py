"""Runs the example alert rules in Prometheus's own test tool."""

import json

from tests.support.project import ROOT, program, run

RULES = ROOT / "examples/alerts.yml"
QUIET = {
    'up{job="hookwell"}': "1+0x30",
    "hookwell_workers": "1+0x30",
    'hookwell_oldest_due_seconds{waiting_for="hookwell"}': "0+0x30",
    'hookwell_oldest_due_seconds{waiting_for="endpoint"}': "0+60x30",
    "hookwell_cannot_send": "0+0x30",
    "hookwell_own_faults_total": "7+0x30",
    "hookwell_outbox_up": "1+0x30",
    "hookwell_outbox_oldest_seconds": "0+0x30",
    "hookwell_outbox_rejected_rows": "0+0x30",
    "hookwell_erasure_overdue": "0+0x30",
    'hookwell_webhooks{state="failing"}': "9+0x30",
    'hookwell_webhooks{state="lagging"}': "0+0x30",
    'hookwell_attempts_total{outcome="timeout"}': "0+9x30",
    'hookwell_attempts_total{outcome="expired"}': "7+0x30",
    'hookwell_pauses_total{reason="gone"}': "7+0x30",
}
# An alert, and the one series that makes it fire.
TROUBLES = [
    ("HookwellDown", 'up{job="hookwell"}', "0+0x30"),
    ("HookwellHasNoWorker", "hookwell_workers", "0+0x30"),
    ("HookwellIsBehind", 'hookwell_oldest_due_seconds{waiting_for="hookwell"}', "0+60x30"),
    ("HookwellCannotSend", "hookwell_cannot_send", "1+0x30"),
    ("HookwellHasOwnFaults", "hookwell_own_faults_total", "0+1x30"),
    ("HookwellOutboxIsStuck", 'hookwell_outbox_up{instance="another"}', "0+0x30"),
    ("HookwellOutboxIsStuck", "hookwell_outbox_oldest_seconds", "0+60x30"),
    ("HookwellOutboxHasRejectedRows", "hookwell_outbox_rejected_rows", "1+0x30"),
    ("HookwellErasureIsOverdue", "hookwell_erasure_overdue", "1+0x30"),
    ("HookwellHasLaggingWebhooks", 'hookwell_webhooks{state="lagging"}', "1+0x30"),
    ("HookwellDeliveriesExpired", 'hookwell_attempts_total{outcome="expired"}', "0+0x9 1+0x20"),
    ("HookwellPausedManyWebhooks", 'hookwell_pauses_total{reason="gone"}', "0+1x30"),
]


def case(series, alerts):
    firing = 'count by (alertname) (ALERTS{alertstate="firing"})'
    expected = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in alerts]
    return {
        "interval": "1m",
        "input_series": [{"series": name, "values": values} for name, values in series.items()],
        "promql_expr_test": [{"expr": firing, "eval_time": "25m", "exp_samples": expected}],
    }


def test_each_alert_fires_for_its_trouble_and_no_other(tmp_path):
    assert len({alert for alert, _, _ in TROUBLES}) == RULES.read_text().count("- alert:")
    cases = [case(QUIET | {name: values}, [alert]) for alert, name, values in TROUBLES]
    file = tmp_path / "tests.json"
    file.write_text(json.dumps({"rule_files": [str(RULES)], "tests": [case(QUIET, []), *cases]}))
    run(program("promtool"), "check", "rules", RULES)
    run(program("promtool"), "test", "rules", file)
