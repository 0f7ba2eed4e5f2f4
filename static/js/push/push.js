// Keeps this browser's push subscription alive, and runs the switch that turns it on and off.
// The switch's sentences come with the page, in data attributes.

// This key in localStorage is set while the player wants notifications. It outlives the
// subscription, which the browser may drop at any time. Its value is "on", or "stopped" once the
// player has been told that the subscription could not be renewed.
const WANTED = "notifications";

/** The server has refused a request. The message is its reason, in the player's language. */
class Refusal extends Error {}

/** The server has no record of a subscription, so the push service may have ended it. */
class UnknownSubscription extends Error {}

/** This browser's subscription, both at its push service and on our server. */
class Subscriber {
  isOn = false;
  #pushManager;
  #site;

  /**
   * @param {PushManager} pushManager
   * @param {DOMStringMap} site The server's public key, and the URLs to post to.
   */
  constructor(pushManager, site) {
    this.#pushManager = pushManager;
    this.#site = site;
  }

  async turnOn() {
    try {
      await this.#subscribe();
    } catch (error) {
      await this.turnOff(); // Otherwise the next page would turn on what we said had failed.
      throw error;
    }
    localStorage.setItem(WANTED, "on");
    this.isOn = true;
  }

  async turnOff() {
    localStorage.removeItem(WANTED);
    await (await this.#pushManager.getSubscription())?.unsubscribe();
    this.isOn = false;
    // If this request is lost, the push service tells the server instead.
    await post(this.#site.off).catch(() => {});
  }

  /**
   * Repair the subscription, if the player wants one. Sending it again is also how the server
   * learns of a new language or a new cookie.
   */
  async renew() {
    if (Notification.permission !== "granted") {
      this.isOn = false;
      return;
    }
    const exists = async () => Boolean(await this.#pushManager.getSubscription());
    if (await exists()) localStorage.setItem(WANTED, "on");
    try {
      if (localStorage.getItem(WANTED)) await this.#subscribe();
      this.isOn = await exists();
    } catch (error) {
      this.isOn = !(error instanceof Refusal) && (await exists());
    }
  }

  /** Send the server the browser's subscription, or a new one if that is missing or useless. */
  async #subscribe() {
    const key = bytesOf(String(this.#site.key));
    const existing = await this.#pushManager.getSubscription();
    if (existing && isMadeWith(key, existing)) {
      try {
        return await post(this.#site.on, { ...fieldsOf(existing), reused: "true" });
      } catch (error) {
        if (!(error instanceof UnknownSubscription)) throw error;
      }
    }
    await existing?.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: key };
    await post(this.#site.on, fieldsOf(await this.#pushManager.subscribe(options)));
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {DOMStringMap} site The server's public key, and the URLs to post to.
 */
export function offerPush(registration, site) {
  const subscriber = new Subscriber(registration.pushManager, site);
  // One change at a time, so that a slow renewal cannot undo a tap on the switch.
  let queue = Promise.resolve();
  /** @param {() => Promise<void>} change */
  const enqueue = (change) => {
    const done = queue.then(change);
    queue = done.catch(() => {});
    return done;
  };

  // A game can stay open for days, so coming back to its tab counts as a visit too.
  const onVisit = async () => {
    dismissSeenNotifications(registration);
    await enqueue(() => subscriber.renew()).catch(() => {});
    showSwitch(subscriber.isOn);
    if (!subscriber.isOn) sayIfStopped();
  };
  document.addEventListener("visibilitychange", () => document.hidden || onVisit());
  onVisit();
  listenToSwitch(subscriber, enqueue);
}

/** @param {boolean} isOn */
function showSwitch(isOn) {
  const offer = document.getElementById("push");
  const toggle = document.getElementById("toggle-push");
  if (!offer || !toggle || (offer.hidden && Notification.permission === "denied")) return;
  offer.hidden = false;
  toggle.textContent = toggle.dataset[isOn ? "on" : "off"] ?? "";
  document.getElementById("tell-me")?.toggleAttribute("hidden", isOn);
}

/** Tell a player who wants notifications, once, that they are no longer getting any. */
function sayIfStopped() {
  const offer = document.getElementById("push");
  if (!offer || offer.hidden || localStorage.getItem(WANTED) !== "on") return;
  localStorage.setItem(WANTED, "stopped");
  const message = document.createElement("p");
  message.id = "push-stopped";
  message.className = "hint";
  message.textContent = offer.dataset.stopped ?? "";
  document.getElementById("messages")?.append(message);
}

/**
 * @param {Subscriber} subscriber
 * @param {(change: () => Promise<void>) => Promise<void>} enqueue
 */
function listenToSwitch(subscriber, enqueue) {
  const words = document.getElementById("push")?.dataset;
  if (!words) return;
  const status = document.createElement("p");
  status.id = "push-status";
  status.setAttribute("role", "status");
  let isBusy = false;

  /** Flip the switch, and return the sentence that says what happened. */
  const flip = async () => {
    if (subscriber.isOn) {
      await enqueue(() => subscriber.turnOff());
      return words.off;
    }
    // This comes before any other wait, because Safari asks only straight after a tap.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return permission === "denied" ? words.blocked : words.off;
    await enqueue(() => subscriber.turnOn());
    return words.on;
  };

  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest("#toggle-push, #tell-me");
    if (!button || isBusy) return;
    isBusy = true;
    document.getElementById("push-stopped")?.remove();
    status.textContent = "";
    button.after(status);
    const said = await flip().catch((why) => (why instanceof Refusal ? why.message : words.failed));
    status.textContent = said ?? "";
    isBusy = false;
    showSwitch(subscriber.isOn);
    if (button.hasAttribute("hidden")) {
      status.tabIndex = -1;
      status.focus();
    }
  });
}

/**
 * Closes a game's notifications once that game is in view.
 * @param {ServiceWorkerRegistration} registration
 */
async function dismissSeenNotifications(registration) {
  if (document.hidden) return;
  for (const notification of await registration.getNotifications().catch(() => [])) {
    if (notification.data?.url === location.pathname) notification.close();
  }
}

/** @param {string} base64url */
function bytesOf(base64url) {
  const text = atob(base64url.replace(/-/g, "+").replace(/_/g, "/"));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/**
 * The site's public key changes when its secret key does, and old subscriptions then stop working.
 * @param {Uint8Array} key
 * @param {PushSubscription} subscription
 */
function isMadeWith(key, { options: { applicationServerKey } }) {
  return !applicationServerKey || String(new Uint8Array(applicationServerKey)) === String(key);
}

/** @param {PushSubscription} subscription */
function fieldsOf(subscription) {
  const { endpoint = "", keys } = subscription.toJSON();
  return { endpoint, ...keys };
}

/**
 * @param {string | undefined} url
 * @param {Record<string, string>} fields
 */
async function post(url, fields = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
  const response = await fetch(String(url), { method: "POST", body });
  if (response.status === 410) throw new UnknownSubscription();
  // A failure that is not one of our refusals is not JSON, so it throws an ordinary error here.
  if (!response.ok) throw new Refusal((await response.json()).error);
}
