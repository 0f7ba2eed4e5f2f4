"""Web Push notifications, for players who are not looking at their game.

1. A browser posts its subscription to `views`, and `subscriptions` stores it.
2. When a game needs a player, it sends the `players_wanted` signal. `sender` receives it, and
   `outbox` stores a `Notice` row for each of that player's subscriptions.
3. A few seconds later, `sender` claims the row, and `messages` chooses its words.
4. `delivery` encrypts the message and posts it to the browser's push service.
5. The service worker, `static/js/install/worker/worker.js`, shows it.
"""
