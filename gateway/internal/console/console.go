// Package console holds the web page from which a person watches and steers runs. The page has no data and
// no rights of its own: it calls the JSON API with the person's token.
package console

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:generate npx --no-install esbuild src/main.ts --bundle --format=iife --target=chrome120,firefox120,safari17 --minify --log-level=warning --outfile=static/console.js

//go:embed static
var static embed.FS

// Files serves the page. Its policy lets no text become markup or a script, and no other page frame it.
func Files() http.Handler {
	root, _ := fs.Sub(static, "static") // the name is a valid one
	files := http.FileServerFS(root)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "+
			"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
}
