/** The folder that the site is served from, which may be any path. Scripts are in its assets/ folder. */
export const siteRoot = new URL(/* @vite-ignore */ "../", import.meta.url);
export const packFolder = new URL("pack/", siteRoot);
