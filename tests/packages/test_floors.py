"""The server works with the lowest version of each dependency that pyproject.toml allows."""

import os

import pytest

from tests.support.packages import SERVER, Environment, floors
from tests.support.project import ROOT, copy_project, run

pytestmark = pytest.mark.slow

# Together, these tests use every dependency, on both databases.
TESTS = [
    "tests/process/test_end_to_end.py::test_publish_fail_retry_verify_replay_and_pause",
    "tests/process/test_spans.py::test_each_attempt_is_a_span_that_links_to_the_publish",
    "tests/store/test_schema.py",
    "tests/store/test_compression.py",
    "tests/inbound/test_bodies.py",
    "tests/domain/test_schemas.py",
    "tests/domain/test_certificates.py",
    "tests/client/test_calls.py",
    "tests/cli/test_commands.py::test_a_webhooks_life",
    "tests/portal/customer/test_pages.py::test_the_list_gives_each_webhooks_state_in_words",
    "tests/evaluator/test_templates.py::test_a_template_builds_the_body_and_the_body_is_signed",
    "tests/worker/test_emails.py::test_a_password_is_never_sent_without_tls",
    "tests/api/test_metrics.py",
    "tests/outbound/test_responses.py::test_a_bad_certificate_fails_and_says_which",
    "tests/actions/test_catalogue.py::test_data_that_breaks_the_schema_is_refused_with_its_path",
    "tests/outbox_store/test_outbox_helpers.py",
]


@pytest.mark.timeout(900)
def test_the_server_at_its_floors(tmp_path):
    extras = list(SERVER["project"]["optional-dependencies"])
    environment, source = Environment(tmp_path / "environment"), copy_project(tmp_path / "source")
    environment.install(f"{source}[{','.join(extras)}]", *floors(SERVER, *extras))
    assert "serve" in run(environment.home / "bin/hookwell", "--help")

    # Add pytest and the test dependencies. The lowest versions above take precedence.
    environment.borrow_the_rest()
    variables = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    options = ("-q", "--tb=short", "-p", "timeout", "-p", "no:cacheprovider")
    output = run(environment.python, "-m", "pytest", *options, *TESTS, cwd=ROOT, env=variables)
    assert " passed" in output
