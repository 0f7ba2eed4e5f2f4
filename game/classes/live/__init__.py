"""The classes that are open in this process. All of it runs on the event loop.

- `consumer`: one websocket, of the teacher or of a pupil who is waiting.
- `feeds`: one feed for each open class, which follows its roster.
- `wall`: follows the games at a class's tables, for the teacher.
"""
