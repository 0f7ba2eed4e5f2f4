// The features that a style sheet relies on. A value with a fallback before it is not relied on,
// and nor is what an enclosing `@supports` asks about.
import { find, generate, parse, walk } from "css-tree";
import { entry, isKnown, lacking } from "./support.mjs";

const UNIT_FAMILIES = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};
// The data files a function under its type, or directly under `css.types`.
const FUNCTION_HOMES = [
  "css.types",
  ...Object.keys(entry("css.types")).map((it) => `css.types.${it}`),
];

/**
 * @param {string} text
 * @returns {import("./support.mjs").Finding[]}
 */
export function inStyles(text) {
  const found = [];
  const note = (node, features, guarded) => {
    const unguarded = features.filter((feature) => !guarded.includes(feature));
    found.push(...unguarded.map((feature) => ({ line: node.loc.start.line, feature })));
  };
  const visit = (block, guarded) => {
    const siblings = block.children.toArray();
    for (const node of siblings) {
      if (node.type === "Declaration" && node.value.type !== "Raw") {
        note(node, reliedOn(node, siblings), guarded);
      } else if (node.type === "Rule" || node.type === "Atrule") {
        const isGuard = node.name === "supports";
        const heading = node.prelude ? within(node.prelude, node.name) : [];
        const own = node.name ? [`css.at-rules.${node.name}`] : [];
        note(node, [...own, ...(isGuard ? [] : heading)], guarded);
        const asked = isGuard && !/\b(not|or)\b/.test(generate(node.prelude)) ? heading : [];
        if (node.block) visit(node.block, [...guarded, ...asked]);
      } else if (generate(node).includes("{")) {
        found.push({
          line: node.loc.start.line,
          fault: "Start a nested rule with &, or it cannot be checked.",
        });
      } else if (node.type !== "Comment") {
        found.push({ line: node.loc.start.line, fault: "This cannot be read as CSS." });
      }
    }
  };
  visit(parse(text, { positions: true, parseCustomProperty: true }), []);
  return found;
}

/** @param {string} text A string from a script, which may well be no selector. */
export function inSelector(text) {
  try {
    return within(parse(text, { context: "selectorList" }));
  } catch {
    return [];
  }
}

function reliedOn(declaration, siblings) {
  const { property, value } = declaration;
  const feature = `css.properties.${property}`;
  const hasPrefixedTwin = siblings.some((other) => other.property === `-webkit-${property}`);
  if (hasPrefixedTwin && !lacking(feature, ["-webkit-"]).length) return within(value);
  // A browser cannot reject these until it uses them, and by then it has dropped the fallback.
  const isReadLate = property.startsWith("--") || find(value, (node) => node.name === "var");
  const before = siblings.slice(0, siblings.indexOf(declaration));
  const hasFallback = before.some((other) => other.property === property);
  return hasFallback && !isReadLate ? [feature] : within(declaration);
}

function within(root, atRule = "") {
  const features = [];
  walk(root, function (node) {
    features.push(...featuresOf(node, this.declaration?.property, atRule));
  });
  return features.filter(isKnown);
}

function featuresOf(node, property, atRule) {
  switch (node.type) {
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      if (atRule === "media" && node.name === "or") return ["css.at-rules.media.or_syntax"];
      return [`css.properties.${property}.${node.name}`];
    case "Dimension": {
      const family = Object.keys(UNIT_FAMILIES).find((name) => UNIT_FAMILIES[name].test(node.unit));
      return [`css.types.length.${family ?? node.unit}`];
    }
    case "Function": {
      const known = FUNCTION_HOMES.map((home) => `${home}.${node.name}`).find(isKnown);
      const form = node.children.first?.name === "from" ? ".relative_syntax" : "";
      return [`css.properties.${property}.${node.name}`, `${known}${form}`];
    }
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Feature":
      return [`css.at-rules.${atRule}.${node.name.replace(/^(min|max)-/, "")}`];
    default:
      return [];
  }
}
