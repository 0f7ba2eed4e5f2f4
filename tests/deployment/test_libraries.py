"""We extend the insides of some libraries. An upgrade that moves one must fail here, by name."""

import inspect

import psycopg
import pytest
from channels.consumer import AsyncConsumer
from channels_redis.pubsub import RedisPubSubLoopLayer
from daphne import http_protocol, ws_protocol
from daphne.server import Server
from django.db.backends.postgresql.base import DatabaseWrapper
from twisted.internet.tcp import Port
from twisted.web.http import HTTPChannel, Request

CALLS = [
    (Server.run, "self.ws_factory = WebSocketFactory("),
    (Server.run, "addCallback(self.listen_success)"),
    (Server.run, "addErrback(self.listen_error)"),
    (Server.listen_success, "self.listening_addresses.append("),
    (http_protocol.HTTPFactory.buildProtocol, "requestFactory = WebRequest"),
    (ws_protocol.WebSocketFactory, "protocol = WebSocketProtocol"),
    (ws_protocol.WebSocketProtocol.serverSend, "self.sendMessage("),
    (ws_protocol.WebSocketProtocol.sendMessage, "self.maxMessagePayloadSize"),
    (ws_protocol.WebSocketProtocol._fail_connection, "self.failByDrop"),
    (http_protocol.WebRequest.process, "transport, self.transport = self.transport, None"),
    (Port.doRead, "numAccepts = self.numberAccepts"),
    (HTTPChannel.allHeadersReceived, ".gotLength("),
    (HTTPChannel.allContentReceived, ".requestReceived("),
    (HTTPChannel, ".handleContentChunk"),
    (HTTPChannel, "totalHeadersSize = 16384"),
    (Request.__init__, "parsePOSTFormSubmission"),
    (AsyncConsumer.send, "self.base_send("),
    (AsyncConsumer.dispatch, "get_handler_name(message)"),
    (RedisPubSubLoopLayer._get_group_channel_name, "{self.prefix}__group__{group}"),
    (psycopg.Cursor.execute, "self._conn.wait("),
    (psycopg.Connection.wait, "gen: PQGen"),
    (psycopg.Connection._set_autocommit, "self.set_autocommit(value)"),
    (DatabaseWrapper._set_autocommit, "self.connection.autocommit = autocommit"),
    (DatabaseWrapper.get_new_connection, "self.pool.getconn()"),
]


@pytest.mark.parametrize(("part", "relied_on"), CALLS, ids=[code for _, code in CALLS])
def test_a_library_still_does_what_we_build_on(part, relied_on):
    assert relied_on in inspect.getsource(part)
