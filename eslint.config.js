import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// What TypeScript's DOM types offer, and one of the browsers in web-client/bundle.js lacks.
const message = "It is newer than the bundle's target. Where the page tests for it first, say so in a disabling comment.";
const newerGlobals = [
  "structuredClone", "reportError", "requestIdleCallback", "BroadcastChannel", "OffscreenCanvas", "CompressionStream",
  "DecompressionStream", "TextDecoderStream", "TextEncoderStream", "WritableStream", "TransformStream", "ClipboardItem",
];
const newerMembers = [
  "AbortSignal.abort", "AbortSignal.any", "AbortSignal.timeout", "URL.canParse", "URL.parse", "Response.json",
  "crypto.randomUUID", "navigator.locks", "navigator.userActivation",
].map((name) => name.split("."));
const newerProperties = [
  "checkVisibility", "inert", "popover", "showPopover", "showModal", "showPicker", "requestSubmit", "roundRect",
  "startViewTransition", "throwIfAborted", "adoptedStyleSheets", "ariaHidden", "ariaLabel",
];
const withinTarget = {
  "no-restricted-globals": ["error", ...newerGlobals.map((name) => ({ name, message }))],
  "no-restricted-properties": [
    "error",
    ...newerMembers.map(([object, property]) => ({ object, property, message })),
    ...newerProperties.map((property) => ({ property, message })),
  ],
  "no-restricted-syntax": [
    "error",
    // Look-behind, and the flags d and v. The bundler passes them on, to fail when they run.
    { selector: "Literal[regex.pattern=/\\(\\?<[=!]/], Literal[regex.flags=/[dv]/]", message },
    { selector: "JSXAttribute[name.name=/^(inert|popover)$/], JSXOpeningElement[name.name='dialog']", message },
  ],
};

export default typescript.config(
  { ignores: ["build/", "test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.js", "**/*.mjs"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser to run.
  { files: ["tests/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web-client/src/**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      ...withinTarget,
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
);
