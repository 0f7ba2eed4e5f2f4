from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own check pauses after each dead connection, and runs out of time."""
        connection = super().get_new_connection(conn_params)
        if not self.pool or connection.answers():
            return connection
        self.pool.drain()  # Whatever dropped this one has dropped the other idle ones too.
        self.pool.putconn(connection)
        return super().get_new_connection(conn_params)

    def chunked_cursor(self) -> Any:
        """A server-side cursor outlives its transaction, and a pooler's session does not."""
        self.ensure_connection()
        return super().chunked_cursor() if self.connection.owns_session else self.cursor()
