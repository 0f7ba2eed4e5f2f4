// A lazy module fetches its markup, its sentences and its styles with this function, so that none of
// them is in the first download.
import { all } from "../dom.js";
import { fetchPage } from "./page.js";

/**
 * Fetches a piece of HTML, and returns it once the stylesheets that it links to apply to this page.
 * The offline game can fetch nothing, so it has each piece in a template.
 * @param {string} address
 * @returns {Promise<ParentNode>}
 */
export async function loadFragment(address) {
  const [held] = all(`template[data-address="${address}"]`);
  if (held instanceof HTMLTemplateElement) return document.importNode(held.content, true);
  const fragment = await fetchPage(address);
  const loading = all("link[rel=stylesheet]", fragment).map((link) => {
    if (document.querySelector(`link[href="${link.getAttribute("href")}"]`)) return link.remove();
    return new Promise((onload, onerror) => {
      document.head.append(Object.assign(link, { onload, onerror }));
    });
  });
  await Promise.all(loading);
  return fragment;
}
