// Generated from npm/client/src by scripts/build-client.mjs.
window.__ModuleLoader__.load({ id: "dsh-hashline", factory(require) { const module = {};
"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// npm/client/src/index.jsx
var index_exports = {};
__export(index_exports, {
  apply: () => apply,
  inject: () => inject
});
module.exports = __toCommonJS(index_exports);

// npm/plugin/settings.js
var NAMESPACE = "hashline";
var FIELDS = {
  enabled: { initial: true },
  replaceBuiltinEdit: { initial: true },
  anchorsOnly: { initial: false },
  anchorStyle: { initial: "word", options: ["word", "hex"] },
  hashLength: { initial: 4, range: { min: 2, max: 12 } },
  readLimit: { initial: 2e3, range: { min: 1, max: 1e5 } },
  contextLines: { initial: 2, range: { min: 0, max: 100 } },
  zhPrompt: { initial: false },
  autoRead: { initial: true },
  historyDays: { initial: 7, range: { min: 1, max: 3650 } },
  shellGuard: { initial: "off", options: ["off", "edits", "strict"] }
};

// npm/client/src/en.js
var en = {
  "running": "Running",
  "error": "Failed",
  "stopped": "Stopped",
  "more": "… {count} more",
  "window": "Lines {first}–{last} of {total}",
  "outline": "Outline",
  "extents": "The lines that each entry spans",
  "added": "Added",
  "removed": "Removed",
  "movedOut": "Moved away",
  "movedIn": "Moved here",
  "moved": "{count} moved",
  "created": "New file",
  "deleted": "Deleted",
  "diffCut": "The rest of this diff is too long to show.",
  "description": "Read, edit, search and undo by line anchor. Changes apply at once.",
  "readOnly": "These settings cannot be changed from here.",
  "overridden": "Overridden",
  "reset": "Reset to default",
  "outOfRange": "Enter a whole number from {min} to {max}.",
  "rejected": "The change was not saved.",
  "enabled": "Enabled",
  "enabled.help": "When off, agents have only the built-in tools.",
  "replaceBuiltinEdit": "Replace the built-in tools",
  "replaceBuiltinEdit.help": "When off, hashline_* tools stand beside read, edit and grep.",
  "anchorsOnly": "Anchors only",
  "anchorsOnly.help": "Refuse an edit that quotes the old text and gives no anchor.",
  "anchorStyle": "Anchor style",
  "anchorStyle.help": "Words cost fewer tokens than hex digits.",
  "anchorStyle.word": "Word (12ask)",
  "anchorStyle.hex": "Hex (12:a3f9)",
  "hashLength": "Hash length",
  "hashLength.help": "Digits in a hex anchor.",
  "readLimit": "Lines per read",
  "readLimit.help": "Applies when the model sets no limit.",
  "contextLines": "Context in refusals",
  "contextLines.help": "Lines shown on each side of an anchor that failed.",
  "zhPrompt": "Chinese prompts",
  "zhPrompt.help": "Give the model its guidance, results and refusals in Chinese.",
  "autoRead": "Anchors after write",
  "autoRead.help": "Add the anchored lines to the result of write, which saves a read.",
  "historyDays": "Days of history",
  "historyDays.help": "How long a change can be undone.",
  "shellGuard": "Shell guard",
  "shellGuard.help": "Edits refuses commands that write to a file. Strict also refuses rm, mv, git checkout and the like.",
  "shellGuard.off": "Off",
  "shellGuard.edits": "Edits",
  "shellGuard.strict": "Strict"
};

// npm/client/src/rows/card.css
var card_default = ".hashline-card {\n  --hashline-line: 22px;\n  --hashline-gutter: calc(var(--hashline-anchor-width) + 28px);\n  border-radius: 12px;\n  background: var(--dsw-alias-markdown-code-block);\n  color: var(--dsw-alias-label-primary);\n  font: var(--dsw-font-markdown-code-block);\n  line-height: var(--hashline-line);\n}\n\n.hashline-banner { display: flex; align-items: center; gap: 12px; padding: 9px 14px; border-radius: 12px 12px 0 0; background: var(--dsw-alias-markdown-code-block-banner); color: var(--dsw-alias-label-tertiary); font: var(--dsw-font-xs-13); white-space: nowrap; }\n.hashline-banner:last-child { border-radius: 12px; }\n.hashline-label, .hashline-banner code { font: 12px/18px var(--ds-font-family-code); }\n.hashline-label { flex: 1; min-width: 0; color: var(--dsw-alias-label-primary); }\n.hashline-label, .hashline-label > * { display: block; max-width: 100%; overflow: hidden; text-overflow: ellipsis; }\n.hashline-copy { color: var(--dsw-alias-label-secondary); }\n.hashline-fold, .hashline-note { display: block; margin: 0; padding: 0 14px 12px var(--hashline-gutter); color: var(--dsw-alias-label-tertiary); }\n.hashline-fold { width: 100%; outline-offset: -2px; }\n.hashline-fold:hover { color: var(--dsw-alias-label-secondary); }\n\n.hashline-listing { display: flex; }\n.hashline-listing > [data-read] { --dsl-read-gutter: var(--hashline-gutter); --dsl-read-line-height: var(--hashline-line); flex: 1; min-width: 0; margin: 0; }\n.hashline-listing > [data-read] > :not(:last-child) { display: none; }\n.hashline-listing [aria-hidden] { box-sizing: border-box; }\n/* A long listing lays out its later lines only as they scroll into view. */\n.hashline-listing > [data-read] > * > :nth-child(n + 200) { width: max-content; min-width: 100%; content-visibility: auto; }\n.hashline-extents { padding: 12px 14px; color: var(--dsw-alias-label-tertiary); text-align: right; white-space: pre; user-select: none; }\n\n.hashline-row [data-change='added'] { --hashline-tone: var(--dsw-alias-state-success-primary); }\n.hashline-row [data-change='removed'] { --hashline-tone: var(--dsw-alias-state-error-primary); }\n.hashline-row [data-change^='moved'] { --hashline-tone: var(--dsw-alias-state-business-primary); }\n.hashline-counts { display: inline-flex; gap: 6px; }\n.hashline-counts > * { color: var(--hashline-tone); }\n\n/* One column as wide as the longest line, so that a row's colour reaches the end when it scrolls. */\n.hashline-diff { display: grid; grid-template-columns: minmax(max-content, 1fr); padding: 12px 0; overflow-x: auto; white-space: pre; }\n.hashline-hunk + .hashline-hunk::before { content: '⋯'; display: block; padding-left: calc(var(--hashline-gutter) + 2ch); color: var(--dsw-alias-label-tertiary); }\n.hashline-diff ~ :is(.hashline-fold, .hashline-note) { padding-left: calc(var(--hashline-gutter) + 2ch); }\n.hashline-run { position: relative; display: flex; }\n.hashline-run[data-change] { background: color-mix(in srgb, var(--hashline-tone) 12%, transparent); }\n.hashline-gutter, .hashline-signs { flex: none; user-select: none; }\n.hashline-gutter { width: calc(var(--hashline-gutter) - 14px); color: var(--dsw-alias-label-tertiary); text-align: right; }\n.hashline-signs { width: calc(2ch + 14px); color: var(--hashline-tone); text-align: center; }\n.hashline-code { flex: 1; padding-right: 14px; text-decoration: none; }\n.hashline-run[data-change='movedOut'] .hashline-code { color: var(--dsw-alias-label-tertiary); }\n.hashline-move { order: 1; padding-right: 14px; color: var(--hashline-tone); font: var(--dsw-font-xs-13); line-height: var(--hashline-line); user-select: none; }\n.hashline-diff:not(:last-child), .hashline-listing:not(:last-child) :is([data-read] > *, .hashline-extents) { padding-bottom: 0; }\n";

// npm/client/src/rows/edit-row.jsx
var import_dsh_client_ui_primitives3 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react3 = require("react");

// npm/plugin/tools/named-paths.js
function namedPaths(args) {
  const items = Array.isArray(args?.edits) ? args.edits : [];
  const named = [args, ...items].flatMap((item) => [item?.file_path ?? item?.path, item?.to_file]);
  return [...new Set(named.filter((path) => typeof path === "string" && path))];
}

// npm/client/src/rows/call.js
function callOf(block) {
  const { kind, content = [], error, isError } = block;
  const state = !kind ? "running" : error?.code === "interrupted" ? "stopped" : isError ? "error" : "ok";
  const text = content.flatMap((part) => part.text ?? []).join("\n") || (error ? `${error.name}: ${error.code}` : "");
  return { state, args: parsed(block.call?.argsRaw ?? block.argsRaw), text, meta: state === "ok" ? block.meta : void 0 };
}
function parsed(json = "") {
  try {
    return JSON.parse(json);
  } catch {
    return void 0;
  }
}

// npm/client/src/rows/card.jsx
var import_dsh_client_ui_primitives = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react = require("react");

// npm/client/src/rows/host-block.js
var HOST_FOLD = 8;
function labelsOf(t) {
  const expand = (count) => t("more", { count });
  const collapse = t("collapse");
  return { window: () => "", copy: t("copy"), copied: t("copied"), collapse, collapseAria: collapse, expand, expandAria: expand };
}

// npm/client/src/rows/card.jsx
var import_jsx_runtime = require("react/jsx-runtime");
var SHOWN_WHOLE = 24;
var COPIED_MS = 1e3;
function Card({ label, facts, lines, textToCopy, children, note, t }) {
  const [isWhole, setWhole] = (0, import_react.useState)(false);
  const folds = lines.length > SHOWN_WHOLE;
  const count = folds && !isWhole ? HOST_FOLD : lines.length;
  const anchorWidth = lines.slice(0, count).reduce((widest, { anchor }) => Math.max(widest, anchor.length), 0);
  return /* @__PURE__ */ (0, import_jsx_runtime.jsxs)("div", { className: "hashline-card", style: (
    /** @type {CSSProperties} */
    { "--hashline-anchor-width": `${anchorWidth}ch` }
  ), children: [
    /* @__PURE__ */ (0, import_jsx_runtime.jsxs)("div", { className: "hashline-banner", children: [
      /* @__PURE__ */ (0, import_jsx_runtime.jsx)("span", { className: "hashline-label", children: label }),
      facts,
      /* @__PURE__ */ (0, import_jsx_runtime.jsx)(CopyButton, { text: textToCopy, t })
    ] }),
    lines.length > 0 && children(count),
    folds && /* @__PURE__ */ (0, import_jsx_runtime.jsx)("button", { type: "button", className: "hashline-fold", "aria-expanded": isWhole, onClick: () => setWhole(!isWhole), children: isWhole ? t("collapse") : t("more", { count: lines.length - HOST_FOLD }) }),
    note && /* @__PURE__ */ (0, import_jsx_runtime.jsx)("p", { className: "hashline-note", children: note })
  ] });
}
function CopyButton({ text, t }) {
  const [isCopied, setCopied] = (0, import_react.useState)(false);
  (0, import_react.useEffect)(() => {
    const timer = isCopied ? setTimeout(setCopied, COPIED_MS, false) : void 0;
    return () => clearTimeout(timer);
  }, [isCopied]);
  return /* @__PURE__ */ (0, import_jsx_runtime.jsx)("button", { type: "button", className: "hashline-copy", onClick: () => (0, import_dsh_client_ui_primitives.writeClipboard)(text()).then(setCopied), children: t(isCopied ? "copied" : "copy") });
}

// npm/client/src/rows/file-link.jsx
var import_jsx_runtime2 = require("react/jsx-runtime");
function FileLink({ path, label = path, openFile }) {
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(
    "button",
    {
      type: "button",
      className: "hashline-link",
      title: path,
      onClick: (event) => {
        event.stopPropagation();
        openFile(path);
      },
      onKeyDown: (event) => ["Enter", " "].includes(event.key) && event.stopPropagation(),
      children: label
    }
  );
}

// npm/client/src/rows/diff-card.jsx
var import_jsx_runtime3 = require("react/jsx-runtime");
var SIGNS = (
  /** @type {const} */
  {
    " ": { Tag: "div", change: void 0, copiedAs: void 0 },
    "-": { Tag: "del", change: "removed", copiedAs: "-" },
    "+": { Tag: "ins", change: "added", copiedAs: "+" },
    "<": { Tag: "del", change: "movedOut", copiedAs: "-" },
    ">": { Tag: "ins", change: "movedIn", copiedAs: "+" }
  }
);
function DiffCard({ file, openFile, t }) {
  const { path, hunks, lines, created, deleted, truncated } = file;
  const changedLines = () => lines.flatMap(({ sign, text }) => SIGNS[sign].copiedAs ? `${SIGNS[sign].copiedAs} ${text}` : []);
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(
    Card,
    {
      label: deleted ? path : /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(FileLink, { path, openFile }),
      facts: /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)(import_jsx_runtime3.Fragment, { children: [
        (created || deleted) && /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("span", { children: t(created ? "created" : "deleted") }),
        /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(Counts, { files: [file], t })
      ] }),
      lines,
      textToCopy: () => [path, ...changedLines()].join("\n"),
      note: truncated && t("diffCut"),
      t,
      children: (count) => /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "hashline-diff", children: runsOf(hunks, count).map((runs, hunk) => /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "hashline-hunk", children: runs.map((run, index) => /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(Run, { lines: run, t }, index)) }, hunk)) })
    }
  );
}
function Counts({ files, t }) {
  const total = (change) => files.reduce((sum, file) => sum + file[change], 0);
  const [added, removed, moved] = [total("added"), total("removed"), Math.max(total("movedIn"), total("movedOut"))];
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("span", { className: "hashline-counts", children: [
    added > 0 && /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("span", { "data-change": "added", children: [
      "+",
      added
    ] }),
    removed > 0 && /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("span", { "data-change": "removed", children: [
      "-",
      removed
    ] }),
    moved > 0 && /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("span", { "data-change": "movedIn", children: t("moved", { count: moved }) })
  ] });
}
function Run({ lines, t }) {
  const { Tag, change } = SIGNS[lines[0].sign];
  const column = (part) => lines.map((line) => `${line[part]}
`).join("");
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("div", { className: "hashline-run", "data-change": change, children: [
    change && /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("span", { className: change.startsWith("moved") ? "hashline-move" : "hashline-spoken", children: t(change) }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "hashline-gutter", "aria-hidden": true, children: column("anchor") }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "hashline-signs", "aria-hidden": true, children: change && column("sign") }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(Tag, { className: "hashline-code", children: column("text") })
  ] });
}
function runsOf(hunks, count) {
  const shown = [];
  for (const hunk of hunks) {
    if (count <= 0) break;
    const runs = [];
    for (const line of hunk.slice(0, count)) {
      const run = runs.at(-1);
      if (run?.[0].sign === line.sign) run.push(line);
      else runs.push([line]);
    }
    shown.push(runs);
    count -= hunk.length;
  }
  return shown;
}

// npm/client/src/rows/meta.js
var ROWS = /^\d[^|\n]*\|[^\n]*(?:\n\d[^|\n]*\|[^\n]*)*$/;
var HUNK = /^[-+<> ]\d[^|\n]*\|[^\n]*(?:\n[-+<> ]\d[^|\n]*\|[^\n]*)*$/;
var isText = (value) => typeof value === "string";
var isListOf = (list, fits) => Array.isArray(list) && list.every((item) => item != null && fits(item));
function lineOf(row) {
  const bar = row.indexOf("|");
  return { anchor: row.slice(0, bar), text: row.slice(bar + 1) };
}
function linesOf({ rows, lines }) {
  if (isText(rows)) return ROWS.test(rows) ? rows.split("\n").map(lineOf) : void 0;
  if (!isListOf(lines, (line) => Number.isInteger(line.number) && isText(line.text))) return void 0;
  return lines.map(({ number, text }) => ({ anchor: String(number), text }));
}
function listingOf(meta) {
  const lines = Number.isInteger(meta?.totalLines) ? linesOf(meta) : void 0;
  if (!lines?.length) return void 0;
  const { totalLines, view, extents, symbol, lang } = meta;
  const hasExtents = isListOf(extents, (extent) => isListOf(extent, Number.isInteger)) && extents.length === lines.length;
  return {
    lines,
    totalLines,
    isOutline: view === "outline",
    extents: view === "outline" && hasExtents ? extents.map((extent) => [...new Set(extent)].join("–")) : void 0,
    symbol: isText(symbol) ? symbol : void 0,
    lang: isText(lang) ? lang : void 0
  };
}
function changesOf(meta) {
  const { files, warnings = [] } = meta ?? {};
  const isFile = ({ path, added, removed, hunks }) => isText(path) && [added, removed].every(Number.isInteger) && isListOf(hunks, (hunk) => isText(hunk) && HUNK.test(hunk));
  if (!isListOf(files, isFile) || !isListOf(warnings, isText)) return void 0;
  const changed = files.map(fileDiffOf).filter((file) => file.hunks.length > 0 || file.created || file.deleted || file.truncated);
  return changed.length > 0 ? { files: changed, warnings } : void 0;
}
function fileDiffOf({ path, added, removed, hunks: texts, created, deleted, truncated }) {
  const hunks = texts.map((hunk) => hunk.split("\n").map((row) => ({ sign: row[0], ...lineOf(row.slice(1)) })));
  const lines = hunks.flat();
  const [movedIn, movedOut] = [">", "<"].map((moving) => truncated ? 0 : lines.filter(({ sign }) => sign === moving).length);
  return {
    path,
    hunks,
    lines,
    movedIn,
    movedOut,
    added: added - movedIn,
    removed: removed - movedOut,
    created: Boolean(created),
    deleted: Boolean(deleted),
    truncated: Boolean(truncated)
  };
}
function hostDiffsOf(meta) {
  const diffs = meta?.diffs;
  const fits = isListOf(diffs, ({ path, oldText, newText }) => isText(path) && isText(newText) && (oldText === null || isText(oldText)));
  return fits && diffs.length > 0 ? diffs : void 0;
}
function matchesOf(meta) {
  const { files, total, truncated } = meta ?? {};
  const isMatch = ({ lineNumber, line }) => Number.isInteger(lineNumber) && isText(line);
  const fits = Number.isInteger(total) && isListOf(files, ({ path, matches }) => isText(path) && isListOf(matches, isMatch));
  return fits && files.length > 0 ? { files, total, truncated: Boolean(truncated) } : void 0;
}

// npm/client/src/rows/tool-row.jsx
var import_dsh_client_ui_primitives2 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react2 = require("react");
var import_jsx_runtime4 = require("react/jsx-runtime");
function ToolRow({ toolName, cwd, openFile, inspect, t, call: { state, text }, icon, title, paths = [], detail, children }) {
  const [isOpen, setOpen] = (0, import_react2.useState)(false);
  const canOpen = Boolean(children || text);
  const summary = state === "error" && text ? /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "hashline-failure", children: text.split("\n", 1)[0] }) : (paths.length > 0 || detail) && /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)(import_jsx_runtime4.Fragment, { children: [
    paths.map((path, index) => /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)(import_react2.Fragment, { children: [
      index > 0 && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "hashline-comma", children: "," }),
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(FileLink, { path, label: withinWorkspace(path, cwd), openFile })
    ] }, index)),
    detail && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "hashline-detail", children: detail })
  ] });
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { className: "hashline-row", "data-tool": toolName, "data-state": state, children: [
    state !== "ok" && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "hashline-spoken", children: t(state) }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)(
      import_dsh_client_ui_primitives2.DisclosureRow,
      {
        rowClassName: "hashline-heading",
        chevronClassName: "hashline-chevron",
        icon: state === "error" ? /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(import_dsh_client_ui_primitives2.StateDot, { state: "error" }) : state === "stopped" ? /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(import_dsh_client_ui_primitives2.StateDot, { state: "warning" }) : icon,
        title,
        open: isOpen && canOpen,
        expandable: canOpen,
        expandOnRowClick: true,
        keepContentWhenOpen: true,
        onToggle: () => setOpen(!isOpen),
        collapsedContent: summary && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "hashline-summary", children: summary }),
        children: [
          children || /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { className: "hashline-text", children: [
            /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { "aria-hidden": true, children: "OUT" }),
            /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("samp", { children: text })
          ] }),
          inspect && /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("button", { type: "button", className: "hashline-inspect", onClick: inspect, children: [
            /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(import_dsh_client_ui_primitives2.IconInspectOutline12, {}),
            "Inspect"
          ] })
        ]
      }
    )
  ] });
}
var withinWorkspace = (path, cwd) => cwd && path.startsWith(cwd) && /^[\\/](.+)/s.exec(path.slice(cwd.length))?.[1] || path;

// npm/client/src/rows/edit-row.jsx
var import_jsx_runtime5 = require("react/jsx-runtime");
var EditRow = (props) => /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(ChangeRow, { ...props, icon: /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(import_dsh_client_ui_primitives3.IconEditOutline16, { size: 14 }), title: "Edit" });
var UndoRow = (props) => /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(ChangeRow, { ...props, icon: /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(import_dsh_client_ui_primitives3.IconRefreshOutline16, { size: 14, className: "hashline-mirrored" }), title: "Undo" });
function ChangeRow(props) {
  const { block, openFile, t } = props;
  const call = (0, import_react3.useMemo)(() => callOf(block), [block]);
  const changes = (0, import_react3.useMemo)(() => changesOf(call.meta), [call]);
  if (!changes) {
    const diffs = hostDiffsOf(call.meta);
    return /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(ToolRow, { ...props, call, paths: namedPaths(call.args), children: diffs && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(import_dsh_client_ui_primitives3.DiffBlock, { diffs, maxLines: HOST_FOLD, labels: labelsOf(t), className: "hashline-host-block" }) });
  }
  const { files, warnings } = changes;
  const warningIcon = /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(import_dsh_client_ui_primitives3.IconWarningOutline16, { size: 14, className: "hashline-warning-icon" });
  const detail = /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(import_jsx_runtime5.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Counts, { files, t }),
    warnings.length > 0 && warningIcon
  ] });
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(ToolRow, { ...props, call, paths: files.map((file) => file.path), detail, children: [
    warnings.map((warning, index) => /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("p", { role: "note", className: "hashline-warning", children: [
      warningIcon,
      warning
    ] }, index)),
    files.map((file, index) => /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(DiffCard, { file, openFile, t }, index))
  ] });
}

// npm/client/src/rows/grep-row.jsx
var import_dsh_client_ui_primitives4 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_jsx_runtime6 = require("react/jsx-runtime");
function GrepRow(props) {
  const call = callOf(props.block);
  const matches = matchesOf(call.meta);
  const pattern = call.args?.pattern;
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(ToolRow, { ...props, call, icon: /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(import_dsh_client_ui_primitives4.IconSearchOutline16, { size: 14 }), title: "Grep", detail: typeof pattern === "string" && pattern, children: matches && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(import_dsh_client_ui_primitives4.SearchBlock, { kind: "matches", ...matches, maxLines: HOST_FOLD, labels: labelsOf(props.t), className: "hashline-host-block" }) });
}

// npm/client/src/rows/read-row.jsx
var import_dsh_client_ui_primitives5 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react4 = require("react");
var import_jsx_runtime7 = require("react/jsx-runtime");
function ReadRow(props) {
  const { block, t } = props;
  const call = (0, import_react4.useMemo)(() => callOf(block), [block]);
  const listing = (0, import_react4.useMemo)(() => listingOf(call.meta), [call]);
  const paths = namedPaths(call.args ?? { path: call.meta?.path });
  const detail = listing?.symbol ?? (listing?.isOutline && t("outline"));
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(ToolRow, { ...props, call, icon: /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(import_dsh_client_ui_primitives5.IconBrowseOutline16, { size: 14 }), title: "Read", paths, detail, children: listing && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(ListingCard, { path: paths[0], listing, t }) });
}
function ListingCard({ path, listing: { lines, totalLines, isOutline, extents, lang }, t }) {
  const numbered = (0, import_react4.useMemo)(() => lines.map(({ anchor, text }) => ({ number: anchor, text })), [lines]);
  const [first, last] = [lines[0], lines[lines.length - 1]].map(({ anchor }) => parseInt(anchor));
  const scope = isOutline ? t("outline") : lines.length < totalLines && t("window", { first, last, total: totalLines });
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(
    Card,
    {
      label: path,
      facts: /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)(import_jsx_runtime7.Fragment, { children: [
        scope && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { children: scope }),
        lang && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("code", { children: lang })
      ] }),
      lines,
      textToCopy: () => lines.map((line) => line.text).join("\n"),
      t,
      children: (count) => /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "hashline-listing", children: [
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(import_dsh_client_ui_primitives5.ReadBlock, { lines: numbered.slice(0, count), totalLines: count, maxLines: count, lang, labels: labelsOf(t) }),
        extents && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "hashline-extents", title: t("extents"), children: extents.slice(0, count).join("\n") })
      ] })
    }
  );
}

// npm/client/src/rows/row.css
var row_default = ".hashline-row { position: relative; }\n.hashline-chevron { color: var(--dsw-alias-label-secondary); }\n.hashline-mirrored { transform: scaleX(-1); }\n.hashline-spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); user-select: none; }\n\n.hashline-row[data-state='running'] .hashline-heading::after {\n  content: '';\n  position: absolute;\n  inset: 0 auto 0 0;\n  width: 300px;\n  background: linear-gradient(90deg, transparent, color-mix(in srgb, var(--dsw-alias-bg-base) 60%, transparent), transparent);\n  pointer-events: none;\n  animation: hashline-sweep 2.6s ease-out infinite;\n}\n@keyframes hashline-sweep { from { left: -300px; } 90%, to { left: 100%; } }\n@media (prefers-reduced-motion) { .hashline-row[data-state='running'] .hashline-heading::after { content: none; } }\n\n.hashline-summary { display: flex; align-items: center; min-width: 0; color: var(--dsw-alias-label-tertiary); font-size: 14px; line-height: 24px; }\n.hashline-summary::before { content: ''; flex: none; width: 2px; height: 2px; margin: 0 8px; border-radius: 1px; background: var(--dsw-alias-label-caption); }\n.hashline-summary > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }\n.hashline-comma { flex: none; margin-right: 6px; }\n.hashline-link + .hashline-detail { display: flex; flex: none; align-items: center; gap: 6px; max-width: 50%; margin-left: 8px; }\n.hashline-failure, .hashline-row[data-state='error'] samp { color: var(--dsw-alias-state-error-primary); }\n\n.hashline-link, .hashline-copy, .hashline-fold, .hashline-reset { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: left; cursor: pointer; }\n.hashline-summary > .hashline-link { color: var(--dsw-alias-label-secondary); }\n.hashline-summary > .hashline-link, .hashline-link:hover { text-decoration: underline; text-underline-offset: 3px; }\n.hashline-summary > .hashline-link:hover { color: var(--dsw-alias-label-primary); }\n.hashline-link:focus-visible { outline-offset: -1px; }\n\n.hashline-row :is(.hashline-card, .hashline-host-block, .hashline-text, .hashline-warning) { margin: 4px 0 4px 4px; }\n\n.hashline-text {\n  display: flex;\n  align-items: flex-start;\n  gap: 14px;\n  max-height: 260px;\n  padding: 12px 16px;\n  overflow-y: auto;\n  border: 1px solid var(--dsw-alias-border-l1);\n  border-radius: 12px;\n  background: var(--dsw-alias-markdown-code-block);\n  color: var(--dsw-alias-label-secondary);\n  font: var(--dsw-font-markdown-code-block-small);\n}\n.hashline-text > span { position: sticky; top: 0; color: var(--dsw-alias-label-caption); user-select: none; }\n.hashline-text > samp { min-width: 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }\n\n.hashline-warning { display: flex; gap: 6px; color: var(--dsw-alias-label-secondary); font: var(--dsw-font-xs-13); overflow-wrap: anywhere; }\n.hashline-warning-icon { flex: none; color: var(--dsw-alias-state-warn-primary); }\n.hashline-warning > .hashline-warning-icon { margin-top: 3px; }\n\n.hashline-inspect {\n  display: flex;\n  align-items: center;\n  align-self: flex-start;\n  gap: 4px;\n  margin: 4px 0 2px 4px;\n  padding: 2px 8px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: 999px;\n  background: var(--dsw-alias-bg-base);\n  color: var(--dsw-alias-label-secondary);\n  font-size: 11px;\n  line-height: 16px;\n  opacity: 0;\n  transition: opacity 0.1s;\n  cursor: pointer;\n}\n.hashline-row:hover .hashline-inspect, .hashline-inspect:focus-visible { opacity: 1; }\n.hashline-inspect:hover { background: var(--dsw-alias-interactive-bg-hover-solid); color: var(--dsw-alias-label-primary); }\n";

// npm/client/src/settings/settings-card.jsx
var import_dsh_client_ui_primitives6 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react6 = require("react");

// npm/client/src/settings/field.jsx
var import_react5 = require("react");
var import_jsx_runtime8 = require("react/jsx-runtime");
function Field({ name, stored, isOverridden, save, t }) {
  const { options, range } = FIELDS[name];
  const id = (0, import_react5.useId)();
  const [draft, setDraft] = (0, import_react5.useState)(
    /** @type {Value | undefined} */
    void 0
  );
  const [wasRejected, setRejected] = (0, import_react5.useState)(false);
  const shown = draft ?? stored;
  const isValid = !range || /^\s*\d+\s*$/.test(String(shown)) && Number(shown) >= range.min && Number(shown) <= range.max;
  const problem = isValid ? wasRejected && t("rejected") : t("outOfRange", range);
  async function commit(value) {
    setDraft(value);
    setRejected(!await save(value));
    setDraft((latest) => latest === value ? void 0 : latest);
  }
  function commitTyped() {
    if (typeof draft !== "string" || !isValid) return;
    if (Number(draft) === stored) setDraft(void 0);
    else void commit(Number(draft));
  }
  function reset() {
    document.getElementById(id)?.focus();
    void commit();
  }
  function control() {
    const common = { id, "aria-describedby": `${id}help` };
    if (options) {
      return /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("select", { ...common, value: String(shown), onChange: (event) => commit(event.target.value), children: options.map((option) => /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("option", { value: option, children: t(
        /** @type {keyof Words} */
        `${name}.${option}`
      ) }, option)) });
    }
    if (!range) return /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("input", { ...common, type: "checkbox", role: "switch", checked: Boolean(shown), onChange: (event) => commit(event.target.checked) });
    return /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(
      "input",
      {
        ...common,
        type: "text",
        inputMode: "numeric",
        "aria-invalid": !isValid,
        value: String(shown),
        onChange: (event) => setDraft(event.target.value),
        onBlur: commitTyped,
        onKeyDown: (event) => event.key === "Enter" && commitTyped()
      }
    );
  }
  return /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "hashline-field", "data-setting": name, children: [
    /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "hashline-field-name", children: [
      /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("label", { htmlFor: id, children: t(name) }),
      isOverridden && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("span", { className: "hashline-badge", children: t("overridden") }),
      isOverridden && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("button", { type: "button", className: "hashline-reset", onClick: reset, children: t("reset") })
    ] }),
    control(),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("p", { id: `${id}help`, className: "hashline-help", role: problem ? "alert" : void 0, children: problem || t(`${name}.help`) })
  ] });
}

// npm/client/src/settings/settings-card.jsx
var import_jsx_runtime9 = require("react/jsx-runtime");
var KEYS = (
  /** @type {Array<keyof Settings>} */
  Object.keys(FIELDS)
);
function SettingsCard({ scope, t }) {
  const subscribe = (0, import_react6.useCallback)((listener) => scope.subscribe(listener), [scope]);
  const { value: values, user, writable } = (0, import_react6.useSyncExternalStore)(subscribe, () => scope.getSnapshot());
  const [isOpen, setOpen] = (0, import_react6.useState)(false);
  const lastSave = (0, import_react6.useRef)(Promise.resolve(true));
  if (!values) return null;
  function save(key, value) {
    const write = () => value === void 0 ? scope.unset(key) : scope.set(key, value);
    lastSave.current = lastSave.current.then(write).then(() => scope.getSnapshot().user?.[key] === value, () => false);
    return lastSave.current;
  }
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("li", { className: "hashline-settings", "data-open": isOpen, children: [
    /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("button", { type: "button", "aria-expanded": isOpen, onClick: () => setOpen(!isOpen), children: [
      /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("span", { children: [
        /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("strong", { children: "Hashline" }),
        t("description")
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(import_dsh_client_ui_primitives6.IconChevronDownOutline14, {})
    ] }),
    isOpen && /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("fieldset", { disabled: !writable, children: [
      !writable && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("p", { role: "status", className: "hashline-field hashline-help", children: t("readOnly") }),
      KEYS.map((key) => /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Field, { name: key, stored: values[key], isOverridden: user?.[key] !== void 0, save: (value) => save(key, value), t }, key))
    ] })
  ] });
}

// npm/client/src/settings/settings.css
var settings_default = ".hashline-settings { border: 1px solid var(--dsw-alias-border-l2); border-radius: 12px; background: var(--dsw-alias-bg-layer-3); list-style: none; transition: border-color 0.16s, background 0.16s; }\n.hashline-settings:is(:hover, [data-open='true']) { border-color: var(--dsw-alias-label-dimmed); }\n.hashline-settings[data-open='true'] { background: var(--dsw-alias-bg-layer-2); }\n.hashline-settings :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: 1px; }\n\n.hashline-settings > button { display: flex; align-items: center; gap: 12px; width: 100%; padding: 14px 16px; border: 0; border-radius: 12px; background: none; color: var(--dsw-alias-label-tertiary); font: inherit; text-align: left; cursor: pointer; }\n.hashline-settings > button:focus-visible { outline-offset: -2px; }\n.hashline-settings > button > span { flex: 1; font-size: 13px; line-height: 1.5; }\n.hashline-settings > button strong { display: block; margin-bottom: 4px; color: var(--dsw-alias-label-primary); font-size: 15px; font-weight: 600; line-height: 1.4; }\n.hashline-settings > button > svg { flex: none; transition: transform 0.16s; }\n.hashline-settings > button[aria-expanded='true'] > svg { transform: rotate(180deg); }\n.hashline-settings > fieldset { min-width: 0; margin: 0 16px; padding: 0 0 4px; border: 0; }\n\n.hashline-field { display: grid; grid-template-columns: 1fr auto; align-items: center; gap: 2px 16px; padding: 12px 0; border-top: 1px solid var(--dsw-alias-border-l2); }\n.hashline-field-name { display: flex; flex-wrap: wrap; align-items: center; gap: 0 8px; color: var(--dsw-alias-label-secondary); font-size: 12px; line-height: 1.5; }\n.hashline-field-name > label { color: var(--dsw-alias-label-primary); font-size: 13px; font-weight: 500; }\n.hashline-badge { padding: 1px 8px; border-radius: 999px; background: var(--dsw-alias-bg-module-platform); font-size: 11px; font-weight: 500; line-height: 17px; }\n.hashline-reset:hover { color: var(--dsw-alias-label-primary); }\n.hashline-help { margin: 0; color: var(--dsw-alias-label-tertiary); font-size: 12px; line-height: 1.5; }\n.hashline-help[role='alert'] { color: var(--dsw-alias-state-error-primary); }\n\n.hashline-field > :is(input, select) { grid-area: 1 / 2 / 3; box-sizing: border-box; margin: 0; }\n.hashline-field > :disabled { opacity: 0.4; }\n.hashline-field > :is([type='text'], select) { width: 160px; height: 34px; padding: 0 12px; border: 1px solid var(--dsw-alias-border-l2); border-radius: 8px; background: var(--dsw-alias-bg-layer-3); color: var(--dsw-alias-label-primary); font: inherit; font-size: 13px; }\n.hashline-field > select { padding: 0 8px; }\n.hashline-field > :is([type='text'], select):focus-visible { border-color: var(--dsw-alias-brand-primary); outline: 0; }\n.hashline-field > input[type='text'][aria-invalid='true'] { border-color: var(--dsw-alias-state-error-primary); }\n\n.hashline-field > [role='switch'] { width: 36px; height: 20px; padding: 2px; border-radius: 10px; background: var(--dsw-alias-label-caption); appearance: none; cursor: pointer; }\n.hashline-field > [role='switch']::before { content: ''; display: block; width: 16px; height: 16px; border-radius: 8px; background: var(--dsw-static-neutral-bluish-00); transition: transform 0.16s; }\n.hashline-field > [role='switch']:checked { background: var(--dsw-alias-state-business-primary); }\n.hashline-field > [role='switch']:checked::before { transform: translateX(16px); }\n";

// npm/client/src/zh.js
var zh = {
  "running": "运行中",
  "error": "失败",
  "stopped": "已停止",
  "more": "… 其余 {count} 行",
  "window": "第 {first}–{last} 行，共 {total} 行",
  "outline": "大纲",
  "extents": "各条目所跨的行",
  "added": "新增",
  "removed": "删除",
  "movedOut": "已移走",
  "movedIn": "移到此处",
  "moved": "移动 {count} 行",
  "created": "新文件",
  "deleted": "已删除",
  "diffCut": "差异过长，其余部分未显示。",
  "description": "按行锚点读取、编辑、搜索和撤销。修改立即生效。",
  "readOnly": "无法在此处修改这些设置。",
  "overridden": "已覆盖",
  "reset": "恢复默认",
  "outOfRange": "请输入 {min} 到 {max} 之间的整数。",
  "rejected": "修改未能保存。",
  "enabled": "启用",
  "enabled.help": "关闭后，agent 只使用内置工具。",
  "replaceBuiltinEdit": "替换内置工具",
  "replaceBuiltinEdit.help": "关闭后，hashline_* 工具与 read、edit、grep 并存。",
  "anchorsOnly": "仅限锚点",
  "anchorsOnly.help": "拒绝只引用旧文本而不带锚点的编辑。",
  "anchorStyle": "锚点样式",
  "anchorStyle.help": "单词比十六进制更省 token。",
  "anchorStyle.word": "单词（12ask）",
  "anchorStyle.hex": "十六进制（12:a3f9）",
  "hashLength": "哈希长度",
  "hashLength.help": "十六进制锚点的位数。",
  "readLimit": "单次读取行数",
  "readLimit.help": "模型未指定上限时，一次读取返回的行数。",
  "contextLines": "拒绝信息的上下文",
  "contextLines.help": "在失效锚点前后各显示多少行。",
  "zhPrompt": "中文提示词",
  "zhPrompt.help": "发给模型的指引、结果和拒绝信息使用中文。",
  "autoRead": "写入后附带锚点",
  "autoRead.help": "在 write 的结果中附上带锚点的行，省去一次读取。",
  "historyDays": "历史保留天数",
  "historyDays.help": "一次修改在多少天内可以撤销。",
  "shellGuard": "Shell 防护",
  "shellGuard.help": "“拦截编辑”拒绝写文件的命令；“严格”还会拒绝 rm、mv、git checkout 等。",
  "shellGuard.off": "关闭",
  "shellGuard.edits": "拦截编辑",
  "shellGuard.strict": "严格"
};

// npm/client/src/index.jsx
var import_jsx_runtime10 = require("react/jsx-runtime");
var BEFORE_STOCK = -100;
var OWN_ROWS = { hashline_read: ReadRow, hashline_edit: EditRow, hashline_grep: GrepRow, hashline_undo: UndoRow, undo_edit: UndoRow };
var TAKEOVER_ROWS = { read: ReadRow, edit: EditRow };
var inject = ["slots", "settingsScope", "locale"];
function apply(ctx) {
  const settings = ctx.settingsScope.bind({ namespace: NAMESPACE });
  const fill = (name, key, component, priority = 0) => ctx.slots.inject(name, () => ctx.slots.register({ name, key, priority, locale: NAMESPACE }, component));
  const showRows = (rows) => Object.entries(rows).map(([tool, row]) => fill("tool.call.toolview", tool, row, BEFORE_STOCK));
  let takeover = [];
  function followSettings() {
    const { enabled = true, replaceBuiltinEdit = true } = settings.getSnapshot().value ?? {};
    if (!enabled || !replaceBuiltinEdit) takeover.splice(0).forEach((dispose) => dispose());
    else if (takeover.length === 0) takeover = showRows(TAKEOVER_ROWS);
  }
  ctx.effect(addStyles);
  ctx.effect(() => ctx.locale.register(NAMESPACE, { en, zh }));
  fill("settings.plugin.item", NAMESPACE, ({ t }) => /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(SettingsCard, { scope: settings, t }));
  showRows(OWN_ROWS);
  followSettings();
  ctx.effect(() => settings.subscribe(followSettings));
}
function addStyles() {
  const style = document.createElement("style");
  style.dataset.plugin = "dsh-hashline";
  style.textContent = row_default + card_default + settings_default;
  document.head.append(style);
  return () => style.remove();
}
return module.exports; } });
