// The elements and attributes that a template uses.
import { Parser } from "htmlparser2";
import { lineAt } from "./support.mjs";

const TEMPLATE_TAG = /\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g;

/**
 * @param {string} template
 * @returns {import("./support.mjs").Finding[]}
 */
export function inTemplate(template) {
  const text = template.replace(TEMPLATE_TAG, " ");
  const found = [];
  const parser = new Parser({
    onopentag(name, attributes) {
      const element = `html.elements.${name}`;
      const features = Object.entries(attributes).flatMap(([attribute, value]) => [
        `html.global_attributes.${attribute}`,
        `${element}.${attribute}`,
        `${element}.${attribute}.${value}`,
        `${element}.${attribute}_${value}`,
      ]);
      const line = lineAt(text, parser.startIndex);
      found.push(...[element, ...features].map((feature) => ({ line, feature })));
    },
  });
  parser.end(text);
  return found;
}
