// Where `kata site` put Python and the editor. A site built by MkDocs alone has neither.

export const siteRoot = new URL("../", import.meta.url);

const { course, tools } = document.querySelector('meta[name="kata-runtime"]')?.dataset ?? {};

export const hasRuntime = Boolean(course && tools);
export const courseFolder = new URL(`${course}/`, siteRoot).href;
export const toolsFolder = new URL(`${tools}/`, siteRoot).href;
