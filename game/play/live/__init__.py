"""The games that are open in this process, and how their pages are kept up to date.

Read it in this order:

- `consumer`: one websocket, built on `lean_consumer`. It reads frames and passes them to a room.
- `hub`: opens a room for each game that is in use, and closes it afterwards.
- `room`: one open game. It makes the moves, with `robots` and `reactions` as its helpers.
- `audience`: the sockets of a room, and what each one is sent.
- `presence`: which seats are connected. `threadsafe` asks that on behalf of views.
- `publisher` and `peers`: sending to other processes, and listening to them, over `layer`.
- `reconciler`: compares the rooms with the database, in case a message was lost.
- `store`: the database, reached from the event loop through `batching`.

Everything here runs on the event loop, except `threadsafe` and the threads of `batching`.
"""
