// Features above the floor that we use all the same, under the reason why no player is the worse
// for it. A name also covers the names beneath it.
export const ALLOWED = {
  "Without it a set of thousands of questions takes a little longer to show.": [
    "css.properties.contain-intrinsic-size",
    "css.properties.content-visibility",
  ],
  "Detected before use. Without it the screen dims as usual.": [
    "api.Navigator.wakeLock",
    "api.WakeLock",
    "api.WakeLockSentinel",
  ],
  "Detected before use. Without it there is Copy, and no Share button.": [
    "api.Navigator.share",
    "api.Navigator.canShare",
  ],
  "Detected before use. Without it notifications are not offered.": [
    "api.Notification",
    "api.NotificationEvent",
    "api.PushEvent",
    "api.PushManager",
    "api.PushMessageData",
    "api.PushSubscription",
    "api.PushSubscriptionOptions",
    "api.ServiceWorkerGlobalScope.notificationclick_event",
    "api.ServiceWorkerGlobalScope.push_event",
    "api.ServiceWorkerGlobalScope.pushsubscriptionchange_event",
    "api.ServiceWorkerRegistration.getNotifications",
    "api.ServiceWorkerRegistration.pushManager",
    "api.ServiceWorkerRegistration.showNotification",
  ],
  "Detected before use. Without it there is no button for the full screen.": [
    "api.Document.exitFullscreen",
    "api.Document.fullscreenchange_event",
    "api.Document.fullscreenElement",
    "api.Document.fullscreenEnabled",
    "api.Element.requestFullscreen",
  ],
  "An unknown option is ignored, and the focus still moves.": [
    "api.HTMLElement.focus.options_focusVisible_parameter",
    "api.HTMLElement.focus.options_preventScroll_parameter",
    "api.SVGElement.focus.options_preventScroll_parameter",
  ],
  "Without it a dialog gives the focus to its first control.": ["html.global_attributes.autofocus"],
  "Without it only a form counts as leaving the page. Firefox needs more, and has it.": [
    "api.Window.beforeunload_event",
  ],
  "Without it lines break in the ordinary way.": ["css.properties.text-wrap"],
  "Without it scroll bars and controls keep the browser's own look.": [
    "css.properties.accent-color",
    "css.properties.scrollbar-width",
  ],
  "Each serves one kind of device, and the others ignore it.": [
    "css.properties.cursor",
    "css.properties.resize",
    "css.selectors.-moz-progress-bar",
    "html.elements.link.rel.icon",
    "html.elements.meta.name.viewport",
    "html.global_attributes.autocorrect",
    "html.global_attributes.writingsuggestions",
  ],
  "Without it the offline game is kept when the installed site is first opened.": [
    "api.Window.appinstalled_event",
  ],
  "Without these a printed sheet is a little smaller, inside the browser's own margins.": [
    "css.at-rules.page",
    "css.properties.size",
  ],
  "esbuild adds the prefixed property, which older browsers know.": [
    "css.properties.print-color-adjust",
  ],
  "The next font in the list is used.": [
    "css.properties.font-family.ui-monospace",
    "css.properties.font-family.ui-rounded",
  ],
  "A browser that lacks these has no forced colours to adapt to.": [
    "css.at-rules.media.forced-colors",
    "css.properties.forced-color-adjust",
  ],
};
