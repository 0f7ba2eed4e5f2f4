// Registers the service worker, once the page has everything that it needs for itself.

async function install() {
  const site = document.getElementById("install")?.dataset;
  if (!site?.worker) return;
  try {
    await navigator.serviceWorker.register(site.worker);
    const registration = await navigator.serviceWorker.ready;
    if (!site.key || !registration.pushManager || !window.Notification) return;
    const { offerPush } = await import("./push.js");
    offerPush(registration, site);
  } catch {
    // A private window, or no network. The game needs none of this, and the next page tries again.
  }
}

if (document.readyState === "complete") install();
else addEventListener("load", install);
