// Registers the service worker and offers notifications. It waits until the page has loaded, so
// that it never competes with the game for the network.

async function install() {
  const site = document.getElementById("install")?.dataset;
  if (!site?.worker) return;
  try {
    await navigator.serviceWorker.register(site.worker);
    const registration = await navigator.serviceWorker.ready;
    if (!site.key || !registration.pushManager || !window.Notification) return;
    const { offerPush } = await import("../push/push.js");
    offerPush(registration, site);
  } catch {
    // This fails in some private windows, and with no network. The game works without it, and the
    // next page tries again.
  }
}

if (document.readyState === "complete") install();
else addEventListener("load", install);
