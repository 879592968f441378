"""Lets a test see every SQL statement, including those that `direct` runs without SQLAlchemy."""

from weakref import WeakKeyDictionary

from sqlalchemy import event

from hookwell.store.db import direct

_listeners = WeakKeyDictionary()  # by engine
_execute_text = direct._execute_text


def on_statement(pool, listener):
    """Calls `listener(cursor, statement, parameters)` after each statement in the pool.

    The listener can read `cursor.rowcount`.
    """

    @event.listens_for(pool.engine, "after_cursor_execute")
    def report(conn, cursor, statement, parameters, context, many):
        listener(cursor, statement, parameters)

    _listeners.setdefault(pool.engine, []).append(listener)
    direct._execute_text = _execute_and_report


def _execute_and_report(conn, text, values, writes):
    result = _execute_text(conn, text, values, writes)
    for listener in _listeners.get(conn.engine, ()):
        direct.flush(conn)
        listener(result, text, values)
    return result
