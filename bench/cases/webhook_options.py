"""Measures what a webhook's options cost, in its own rate and in other accounts' latency."""

from bench.cases.busy_api import HEALTHY, bearer, judged, time_beside
from bench.cases.rates import beside_the_plain_rate
from bench.figures import Runs
from bench.publisher import request
from bench.workload import accounts, event

# Every event matches the filter, and the body is as large as the envelope.
FILTER_AND_TEMPLATE = {
    "filter": 'data.invoice > 1000 and event == "invoice.paid"',
    "template": '{"text": {{ "Paid: " ~ data.invoice }}, "lines": {{ data.lines }} }',
}

# Each search of the list is one interpreter step, so only the time limit stops the first two.
_SEARCH = "-1 in data.n"
LARGEST_BODY = {"template": '"{{ "x" * 45000 }}"'}  # for this data
COSTLY = [
    {"filter": " or ".join([_SEARCH] * 1000)},
    {"template": f"{{% for a in data.n %}}{{% if {_SEARCH} %}}{{% endif %}}{{% endfor %}}1"},
    {"template": "{% set a = [1] %}" + "{% set a = [a, a] %}" * 200 + "{{ a }}"},
    LARGEST_BODY,
    # This is just below the cost at which a task counts as expensive.
    {"filter": _SEARCH, "template": f"{{{{ {_SEARCH} }}}}"},
]
_COSTLY_DATA = {"n": list(range(1500))}


def _filter_and_template(receiver):
    return FILTER_AND_TEMPLATE


def _oauth2(receiver):
    client = {"token_url": f"{receiver.url}/token", "client_id": "bench", "client_secret": "secret"}
    return {"url": f"{receiver.url}/authorized", "auth": {"type": "oauth2", **client}}


def _mutual_tls(receiver):
    return {"url": f"{receiver.mutual_url}/fast", "tls": receiver.client_identity()}


_FIELDS = {"filter and template": _filter_and_template, "oauth2": _oauth2, "tls": _mutual_tls}


def rate(lab, options, plain, goal):
    def measure():
        with lab.fresh() as node:
            for account in accounts():
                node.add_webhooks([account], "fast", **_FIELDS[options](lab.receiver))
            return plain.rate(lab, node)

    return beside_the_plain_rate(lab, plain, measure, goal)


def beside_the_costliest(lab, costly_accounts, kinds):
    """Gives the healthy account a filter and a template too, so that it uses the evaluator."""
    runs = Runs()
    for _ in lab.runs:
        with lab.fresh() as node:
            node.add_webhooks(HEALTHY, "timed", **FILTER_AND_TEMPLATE)
            costly = accounts(costly_accounts)
            for fields in kinds:
                node.add_webhooks(costly, "fast", each=lab.scaled(5), **fields)
            token = bearer(node.token)
            batches = [{"events": [event(account, _COSTLY_DATA)] * 5} for account in costly]
            wires = [request("POST", "/v1/events/batch", token, one) for one in batches]
            time_beside(lab, runs, node, wires)
            runs.add("Memory", " MB", node.peak_megabytes())
    return judged(runs)
