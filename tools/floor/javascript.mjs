// Finds the browser APIs that scripts use. TypeScript says what each name belongs to, so a member
// of a value whose type is `any` goes unseen.
import { createRequire } from "node:module";
import { transformSync } from "esbuild";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { ESBUILD_FLOOR } from "./browsers.mjs";
import { inSelector } from "./css.mjs";
import { isKnown, lineAt } from "./support.mjs";

// TypeScript's API loads Node's modules with this, which Debian 12's Node.js 18 lacks.
process.getBuiltinModule ??= createRequire(import.meta.url);

// Django serves these as they are written, so esbuild cannot rewrite their syntax.
const UNBUNDLED = /\/static\/js\/install\/(offline\.js|worker\/)/;
const GLOBAL_SCOPES = ["Window", "ServiceWorkerGlobalScope", "WorkerGlobalScope"];
const EVENTS_BUBBLE_FROM = ["Document", "Element", "HTMLElement"];

/**
 * @param {string} config The path of a tsconfig.
 * @returns {[file: string, findings: import("./support.mjs").Finding[]][]}
 */
export function inProject(config) {
  const api = new API({ cwd: process.cwd() });
  try {
    const { fileNames, options } = api.parseConfigFile(config);
    const program = api.createProgram(fileNames, options);
    return fileNames.map((file) => {
      const source = program.getSourceFile(file);
      const used = inScript(source, program.getProject().checker);
      return [file, [...(UNBUNDLED.test(file) ? newSyntaxIn(source.text) : []), ...used]];
    });
  } finally {
    api.close();
  }
}

/** @param {string} text */
function newSyntaxIn(text) {
  const isKept =
    transformSync(text, { target: ESBUILD_FLOOR.target }).code === transformSync(text).code;
  return isKept ? [] : [{ fault: "This file is not bundled, and its syntax is too new." }];
}

function inScript(source, checker) {
  const found = [];
  const visit = (node) => {
    for (const feature of featuresOf(node).filter(Boolean)) {
      found.push({ line: lineAt(source.text, node.end), feature });
    }
    node.forEachChild(visit);
  };

  function featuresOf(node) {
    switch (node.kind) {
      case SyntaxKind.Identifier:
        return [named(node)];
      case SyntaxKind.CallExpression:
        return inArguments(node.expression.name ?? node.expression, node.arguments);
      default:
        return [];
    }
  }

  /** The feature that an identifier names, if it is the browser's and not ours. */
  function named(node) {
    const name = node.text;
    const holder = holderOf(node);
    const type = holder && typeOf(holder);
    const symbol = type ? checker.getPropertyOfType(type, name) : checker.getSymbolAtLocation(node);
    if (!symbol?.declarations.some(({ path }) => /\blib\.[\w.]+\.d\.ts$/.test(path))) return null;
    const owners = [...ownersOf(node), symbol.getParent()?.name ?? ""];
    if (owners.some((owner) => owner.startsWith("CSSStyle"))) return styleProperty(name);
    const isGlobal = owners.some((owner) => GLOBAL_SCOPES.includes(owner));
    return [
      `api.${holder?.text}.${name}_static`,
      `javascript.builtins.${holder?.text}.${name}`,
      ...owners.flatMap((owner) => [
        `api.${owner}.${name}`,
        `api.${owner}.${name.replace(/^on(.*)/, "$1_event")}`,
        `javascript.builtins.${owner.replace(/^Readonly/, "")}.${name}`,
      ]),
      ...(isGlobal ? [`api.${name}`, `javascript.builtins.${name}`] : []),
    ].find(isKnown);
  }

  /** Options, events, selectors and keyframes. */
  function inArguments(callee, given) {
    if (callee.kind !== SyntaxKind.Identifier) return [];
    const keys = given.flatMap(keysOf);
    const method = keys.length && named(callee);
    const features = keys.map((key) => `${method}.options_${key}_parameter`);
    const first = given[0]?.kind === SyntaxKind.StringLiteral ? given[0].text : "";
    if (callee.text === "addEventListener") {
      const targets = [...ownersOf(callee), ...EVENTS_BUBBLE_FROM];
      features.push(targets.map((target) => `api.${target}.${first}_event`).find(isKnown));
    }
    if (callee.text === "animate")
      features.push(...given.slice(0, 1).flatMap(keysOf).map(styleProperty));
    if (callee.text === "setProperty") features.push(styleProperty(first));
    if (/^(querySelector|closest|matches|find)/.test(callee.text))
      features.push(...inSelector(first));
    return features;
  }

  /** The interfaces that a name may be a member of, nearest first. */
  function ownersOf(node) {
    const holder = holderOf(node);
    return holder ? lineage(typeOf(holder)) : GLOBAL_SCOPES;
  }

  function lineage(type) {
    if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(lineage);
    const symbol = type.getSymbol();
    const declared = symbol && checker.getDeclaredTypeOfSymbol(symbol);
    const bases = declared?.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return symbol ? [symbol.name, ...bases.flatMap(lineage)] : [];
  }

  const typeOf = (node) => checker.getNonNullableType(checker.getTypeAtLocation(node));

  visit(source);
  return found;
}

/** For `b` in `a.b` it is `a`, and in `const { b } = a` it is the pattern. */
function holderOf(node) {
  const { parent } = node;
  if (parent.kind === SyntaxKind.PropertyAccessExpression && parent.name === node) {
    return parent.expression;
  }
  const isUnpacked = parent.parent?.kind === SyntaxKind.ObjectBindingPattern;
  return isUnpacked && (parent.propertyName ?? parent.name) === node ? parent.parent : null;
}

/** The keys of an object literal, or of those in an array literal. */
function keysOf(node) {
  if (node.kind === SyntaxKind.ArrayLiteralExpression) return node.elements.flatMap(keysOf);
  if (node.kind !== SyntaxKind.ObjectLiteralExpression) return [];
  return node.properties.flatMap((property) => property.name?.text ?? []);
}

/** @param {string} name */
function styleProperty(name) {
  return `css.properties.${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
