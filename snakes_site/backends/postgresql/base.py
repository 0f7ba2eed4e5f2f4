from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Take a live connection from the pool.

        The pool has a check of its own, but it pauses after each dead connection, so a request
        times out when several have died.
        """
        connection = super().get_new_connection(conn_params)
        if not self.pool or connection.is_alive():
            return connection
        self.pool.drain()  # Whatever killed this connection has killed the other idle ones too.
        self.pool.putconn(connection)
        return super().get_new_connection(conn_params)

    def chunked_cursor(self) -> Any:
        """Avoid server-side cursors behind PgBouncer, where a session lasts one transaction."""
        self.ensure_connection()
        return super().chunked_cursor() if self.connection.owns_session else self.cursor()
