// Package certs makes TLS configurations from the files that the settings name, and follows those files
// when they are renewed.
package certs

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/reread"
	"github.com/saccade-run/saccade/services/textfile"
)

// Serving returns the configuration of a listener, or nil if it is to be without TLS.
func Serving(c config.Config) (*tls.Config, error) {
	const hint = "Set tls_cert to a PEM certificate chain, and tls_key to its PEM private key."
	certFile, keyFile := c.Path(config.TLSCert), c.Path(config.TLSKey)
	if certFile == "" && keyFile == "" {
		return nil, nil
	}
	if certFile == "" || keyFile == "" {
		return nil, fault.New(fault.InvalidArgument, "only one of tls_cert and tls_key is set").WithHint(hint)
	}
	// The two files are not renewed at one stroke, so the old pair serves until the new one is whole.
	pair, err := reread.New(func(previous *tls.Certificate) (*tls.Certificate, error) {
		chain, err := readPEM(certFile)
		if err != nil {
			return previous, err
		}
		key, err := readPEM(keyFile)
		if err != nil {
			return previous, err
		}
		renewed, err := tls.X509KeyPair(chain, key)
		if err != nil {
			return previous, fmt.Errorf("%s and %s: %w", certFile, keyFile, err)
		}
		return &renewed, nil
	}, certFile, keyFile)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "cannot use the certificate: %w", err).WithHint(hint)
	}
	return &tls.Config{
		MinVersion:     tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return pair.Get(), nil },
	}, nil
}

// Dialling returns what gives the configuration of each new connection, or nil if they are to be
// without TLS.
func Dialling(c config.Config) (func() *tls.Config, error) {
	trusting := func(roots *x509.CertPool) *tls.Config {
		return &tls.Config{MinVersion: tls.VersionTLS12, RootCAs: roots, ServerName: c.String(config.TLSServerName)}
	}
	switch c.String(config.TLSCA) {
	case "":
		return nil, nil
	case config.SystemRoots:
		return func() *tls.Config { return trusting(nil) }, nil
	}
	file := c.Path(config.TLSCA)
	roots, err := reread.New(func(previous *x509.CertPool) (*x509.CertPool, error) {
		text, err := readPEM(file)
		if err != nil {
			return previous, err
		}
		pool := x509.NewCertPool()
		if !pool.AppendCertsFromPEM(text) {
			return previous, fmt.Errorf("%s holds no PEM certificate", file)
		}
		return pool, nil
	}, file)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "cannot use tls_ca: %w", err).
			WithHint("Give a PEM file with the certificate that signed the server's, or `%s`.", config.SystemRoots)
	}
	return func() *tls.Config { return trusting(roots.Get()) }, nil
}

func readPEM(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	return []byte(textfile.Decode(data).Text), err
}
