// Keeps the offline pages, registers the service worker and offers notifications. It waits until
// the page has loaded, so that it never competes with the game for the network.
import { keepOfflinePages } from "./keep.js";

const site = document.getElementById("install")?.dataset ?? {};

// The offline game is large, so only somebody who has played or installed the site downloads it.
addEventListener("played", () => keepOfflinePages(site.pages, true, site.board), { once: true });
addEventListener("appinstalled", () => keepOfflinePages(site.pages, true));

async function install() {
  if (!site.worker) return;
  const keeping = keepOfflinePages(site.pages, matchMedia("(display-mode: standalone)").matches);
  try {
    if (!navigator.serviceWorker.controller) await keeping; // A new worker needs pages to show.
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
