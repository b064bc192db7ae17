// Package script holds the scripts that run in pages, bundled from the TypeScript in src.
package script

import _ "embed" // for the bundles

//go:generate npx --no-install esbuild src/isolated.ts src/page-world.ts src/canvas-text.ts --bundle --format=iife --target=chrome120 --minify --log-level=warning --outdir=bundle

// Isolated reads the page and guards the input. It runs in a world of its own, which the page can
// neither see nor patch, and is called through the global that Entry names.
//
//go:embed bundle/isolated.js
var Isolated string

// Entry is a function to call in Isolated's world, with the document's token, the name of a method of
// src/isolated.ts, its request as JSON, and any nodes. It answers in JSON, or with a node.
const Entry = `function (token, method, request, ...nodes) { return __saccade(token, method, request, nodes) }`

// PageWorld runs in the page's own world, the only place from which its timers, its messages and its
// requests for files can be seen.
//
//go:embed bundle/page-world.js
var PageWorld string

// CanvasText runs in the page's own world too, and notes what is written on canvases.
//
//go:embed bundle/canvas-text.js
var CanvasText string
