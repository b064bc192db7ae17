// This program is PocketBase with its dashboard, without the updater, and with no way to call out.
package main

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"

	"github.com/pocketbase/pocketbase"
	"github.com/pocketbase/pocketbase/core"
)

func main() {
	// S3, OAuth2 and downloads by URL all use the default transport.
	http.DefaultTransport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("outbound calls are off")
	}}
	app := pocketbase.New()
	app.OnMailerSend().BindFunc(func(*core.MailerEvent) error { return nil }) // drops the message
	if err := app.Start(); err != nil {
		log.Fatal(err)
	}
}
