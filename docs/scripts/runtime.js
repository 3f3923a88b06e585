// Where `kata site` put Python and the editor. The pages of `kata docs` have neither.

export const siteRoot = new URL("../", import.meta.url);

const meta = document.querySelector('meta[name="kata-runtime"]');

export const hasRuntime = meta !== null;
export const courseFolder = new URL(`${meta?.getAttribute("data-course")}/`, siteRoot).href;
export const toolsFolder = new URL(`${meta?.getAttribute("data-tools")}/`, siteRoot).href;

/** Have offline.js copy the site. A browser allows that only over https, or from its own machine. */
export function keepOffline() {
  return navigator.serviceWorker?.register(new URL("offline.js", siteRoot)).catch(() => null);
}

/** The name of the kata whose page this link leads to, if any. @param {HTMLAnchorElement} link */
export function kataAt(link) {
  return link.pathname.match(/\/katas\/\d+[a-z]?_(\w+)\/$/)?.[1];
}
