// The oldest browsers that we support, in the terms of each tool that needs to know them.
const IOS = "15.4";
const CHROME = "100";

export const MDN_FLOOR = { safari_ios: IOS, chrome: CHROME, chrome_android: CHROME };

// esbuild rewrites newer syntax for these browsers. It cannot rewrite a regular expression.
export const ESBUILD_FLOOR = {
  target: [`ios${IOS}`, `chrome${CHROME}`],
  logOverride: { "unsupported-regexp": "error" },
};
