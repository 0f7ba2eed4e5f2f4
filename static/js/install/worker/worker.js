// The service worker shows the offline pages, which keep.js has stored, and push notifications.
// It stores nothing itself, so it can never serve a stale game, and a new version of it can safely
// wait until the site's tabs have closed.
// Django serves this file, after a line that sets `self.site`.

/**
 * @typedef {{admin: string, offline: string, pushKey: string, pushOn: string}} Urls
 * @typedef {{name: string, icon: string, badge: string, urls: Urls}} Site
 */
const worker = /** @type {ServiceWorkerGlobalScope & {site: Site}} */ (
  /** @type {unknown} */ (self)
);

worker.addEventListener("install", (event) => {
  // We handle only page loads. Browsers with static routing then skip us for every other request.
  const direct = { condition: { not: { requestMode: "navigate" } }, source: "network" };
  const routing = /** @type {{addRoutes?(rule: object): Promise<void>}} */ (event);
  event.waitUntil((async () => routing.addRoutes?.(direct))().catch(() => {}));
});

// With navigation preload, the browser requests a page while this worker is still starting.
worker.addEventListener("activate", (event) => {
  event.waitUntil(worker.registration.navigationPreload?.enable());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate") return;
  const { urls } = worker.site;
  const { pathname } = new URL(request.url);
  const isForm = request.method === "POST";
  // An action in the admin can take minutes, and a browser may stop a worker long before that.
  if (isForm && pathname.startsWith(urls.admin)) return;
  const load = () => loadPage(event, isForm ? "afterForm" : "afterLink");
  // The offline game never waits for a network, which may be there and not answer.
  if (pathname === urls.offline)
    event.respondWith(keptPage("game", 200).then((it) => it ?? load()));
  else event.respondWith(load());
});

worker.addEventListener("push", (event) => {
  event.waitUntil(notify(parseMessage(event.data?.text() ?? "")));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(focusOrOpen(event.notification.data.url));
});

// The browser has dropped or replaced its subscription. If this fails, the next page tries again.
worker.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(subscribeAgain());
});

/**
 * @param {FetchEvent} event
 * @param {string} offlinePage The name of the page to show if the site cannot be reached.
 */
async function loadPage(event, offlinePage) {
  let response = Response.error();
  try {
    response = (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    // There is no network, or no server.
  }
  return isOutage(response) ? ((await keptPage(offlinePage, 503)) ?? response) : response;
}

/**
 * @param {string} name
 * @param {number} status
 */
async function keptPage(name, status) {
  const kept = await caches.match("/offline.json", { ignoreVary: true }).catch(() => {});
  const page = (await kept?.json())?.[name];
  return page && new Response(page.html, { status, headers: page.headers });
}

/** @param {Response} response */
function isOutage({ type, status, headers }) {
  // Firefox resolves a failed preload with this type of response, where other browsers reject.
  if (type === "error") return true;
  // A proxy that cannot reach Django answers 502 or above. Django's own 503 page must still show,
  // and we know it by the header that LocaleMiddleware adds to every response.
  return status >= 502 && !headers.has("Content-Language");
}

/**
 * Show a notification whatever the message holds, because a browser ends the subscription of a
 * site whose pushes show nothing.
 * @param {Record<string, string | undefined>} message
 */
async function notify({ title = worker.site.name, url = "/", body, tag, lang }) {
  // A notification should replace the last one with its tag. Safari ignores tags, so we do it.
  for (const earlier of await worker.registration.getNotifications().catch(() => [])) {
    if (tag && earlier.data?.tag === tag) earlier.close();
  }
  const { icon, badge } = worker.site;
  const options = { body, tag, lang, icon, badge, renotify: Boolean(tag), data: { url, tag } };
  await worker.registration.showNotification(title, options);
}

async function subscribeAgain() {
  const { pushKey, pushOn } = worker.site.urls;
  const response = await fetch(pushKey);
  if (!response.ok) return;
  const { key, csrf_token } = await response.json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await worker.registration.pushManager.subscribe(options);
  const { endpoint = "", keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: csrf_token });
  await fetch(pushOn, { method: "POST", body });
}

/**
 * @param {string} text
 * @returns {Record<string, string | undefined>}
 */
function parseMessage(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** @param {string} path */
async function focusOrOpen(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === path);
  return page ? page.focus() : worker.clients.openWindow(path);
}
