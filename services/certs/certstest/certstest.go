// Package certstest makes certificates for tests.
package certstest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"path/filepath"
	"testing"
	"time"

	"github.com/saccade-run/saccade/services/textfile"
)

// Files are the paths of a server's certificate and key, and of the authority that signed them.
type Files struct{ CA, Cert, Key string }

// New makes an authority, and a certificate from it for these names and IP addresses.
func New(tb testing.TB, names ...string) Files {
	tb.Helper()
	dir := tb.TempDir()
	files := Files{filepath.Join(dir, "ca.crt"), filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key")}
	files.Renew(tb, names...)
	return files
}

// Renew replaces all three files, with a new authority.
func (f Files) Renew(tb testing.TB, names ...string) {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	write := func(path, kind string, der []byte, err error) {
		check(err)
		check(textfile.Replace(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	from, until := time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	authority := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, NotBefore: from, NotAfter: until,
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	server := &x509.Certificate{NotBefore: from, NotAfter: until, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}}
	for _, name := range names {
		if ip := net.ParseIP(name); ip != nil {
			server.IPAddresses = append(server.IPAddresses, ip)
		} else {
			server.DNSNames = append(server.DNSNames, name)
		}
	}
	authorityKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(err)
	serverKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(err)
	der, err := x509.CreateCertificate(rand.Reader, authority, authority, authorityKey.Public(), authorityKey)
	write(f.CA, "CERTIFICATE", der, err)
	der, err = x509.CreateCertificate(rand.Reader, server, authority, serverKey.Public(), authorityKey)
	write(f.Cert, "CERTIFICATE", der, err)
	der, err = x509.MarshalPKCS8PrivateKey(serverKey)
	write(f.Key, "PRIVATE KEY", der, err)
}

// Environ returns the variables that make a process serve with the certificate, and trust it.
func (f Files) Environ() []string {
	return []string{"SACCADE_TLS_CA=" + f.CA, "SACCADE_TLS_CERT=" + f.Cert, "SACCADE_TLS_KEY=" + f.Key}
}
