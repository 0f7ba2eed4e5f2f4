// The switch for notifications. Its sentences come with the page, in data attributes.

/** The server's reason, in the player's language. */
class Refusal extends Error {}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {DOMStringMap} site The server's public key, and where to post.
 */
export async function offerPush(registration, site) {
  const { pushManager } = registration;
  const key = Uint8Array.from(atob(String(site.key).replace(/-/g, "+").replace(/_/g, "/")), (one) =>
    one.charCodeAt(0),
  );

  async function turnOn() {
    let subscription = await pushManager.getSubscription();
    const keyThen = subscription?.options.applicationServerKey;
    if (keyThen && String(new Uint8Array(keyThen)) !== String(key)) {
      await subscription?.unsubscribe(); // The site has a new secret key.
      subscription = null;
    }
    const options = { userVisibleOnly: true, applicationServerKey: key };
    const { endpoint = "", keys } = (
      subscription ?? (await pushManager.subscribe(options))
    ).toJSON();
    await post(site.on, { endpoint, ...keys });
  }

  async function turnOff() {
    await (await pushManager.getSubscription())?.unsubscribe();
    // If this is lost, the push service tells the server instead.
    await post(site.off).catch(() => {});
  }

  const tidy = () => dismissSeen(registration);
  document.addEventListener("visibilitychange", tidy);
  tidy();

  let isOn = Notification.permission === "granted" && Boolean(await pushManager.getSubscription());
  // Said again on every page, which is how the server follows a new language, cookie or mailbox.
  if (isOn) {
    await turnOn().catch((error) => {
      isOn = !(error instanceof Refusal);
    });
  }
  wire(isOn, turnOn, turnOff);
}

/**
 * @param {boolean} isOn
 * @param {() => Promise<void>} turnOn
 * @param {() => Promise<void>} turnOff
 */
function wire(isOn, turnOn, turnOff) {
  const offer = document.getElementById("push");
  const toggle = document.getElementById("toggle-push");
  if (!offer || !toggle || Notification.permission === "denied") return;
  const words = offer.dataset;
  const status = document.createElement("p");
  status.id = "push-status";
  status.setAttribute("role", "status");
  let isBusy = false;

  const show = () => {
    offer.hidden = false;
    toggle.textContent = toggle.dataset[isOn ? "on" : "off"] ?? "";
    document.getElementById("tell-me")?.toggleAttribute("hidden", isOn);
  };

  const flip = async () => {
    if (isOn) {
      await turnOff();
    } else {
      // Before any other wait, because Safari asks only straight after a tap.
      const permission = await Notification.requestPermission();
      if (permission !== "granted") return permission === "denied" ? words.blocked : words.off;
      await turnOn().catch(async (error) => {
        await turnOff(); // Or the next page would turn on what the player was told had failed.
        throw error;
      });
    }
    isOn = !isOn;
    return isOn ? words.on : words.off;
  };

  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest("#toggle-push, #tell-me");
    if (!button || isBusy) return;
    isBusy = true;
    status.textContent = "";
    button.after(status);
    const said = await flip().catch((why) => (why instanceof Refusal ? why.message : words.failed));
    status.textContent = said ?? "";
    isBusy = false;
    show();
    if (button.hasAttribute("hidden")) {
      status.tabIndex = -1;
      status.focus();
    }
  });
  show();
}

/**
 * A notification has done its work once its game is in view.
 * @param {ServiceWorkerRegistration} registration
 */
async function dismissSeen(registration) {
  if (document.hidden) return;
  for (const notification of await registration.getNotifications().catch(() => [])) {
    if (notification.data?.url === location.pathname) notification.close();
  }
}

/**
 * @param {string | undefined} address
 * @param {Record<string, string>} fields
 */
async function post(address, fields = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
  const response = await fetch(String(address), { method: "POST", body });
  // Any answer that is not one of our refusals fails to parse, and so is an ordinary error.
  if (!response.ok) throw new Refusal((await response.json()).error);
}
