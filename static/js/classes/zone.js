// This module tells the server the teacher's time zone, so that a lesson gets her date.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
// biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store.
document.cookie = `class_zone=${timeZone}:${-new Date().getTimezoneOffset()}; path=/c/; samesite=lax`;
