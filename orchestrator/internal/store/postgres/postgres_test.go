package postgres

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/orchestrator/internal/store/storetest"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/postgrestest"
)

func TestPostgreSQL(t *testing.T) {
	server := postgrestest.Start(t)
	t.Run("contract", func(t *testing.T) {
		storetest.Run(t, func(t *testing.T) storetest.Open {
			address := server.NewDatabase(t)
			return func() (store.Store, error) { return Open(t.Context(), address) }
		})
	})
	t.Run("a newer store is refused, untouched", func(t *testing.T) { newer(t, server.NewDatabase(t)) })
	t.Run("a frozen holder locks no run", func(t *testing.T) { frozen(t, server.NewDatabase(t)) })
	t.Run("no error shows the password", func(t *testing.T) {
		address := server.NewDatabase(t)
		for _, bad := range []string{
			strings.Replace(address, server.Password, server.Password+"x", 1),
			strings.Replace(address, "test_", "missing_", 1),
			strings.Replace(address, "disable", "perhaps", 1) + "&password=" + server.Password,
		} {
			if _, err := Open(t.Context(), bad); err == nil || fault.From(err).Hint == "" || strings.Contains(err.Error(), server.Password) {
				t.Errorf("got %v", err)
			}
		}
	})
	t.Run("it outlasts a restart of the server", func(t *testing.T) {
		opened := open(t, server.NewDatabase(t))
		_, _, err := opened.CreateRun(t.Context(), store.Run{ID: "a"}, 0)
		must(t, err)
		server.Stop()
		if _, err := opened.GetRun(t.Context(), "", "a"); !fault.Is(err, fault.StorageFailed) {
			t.Errorf("without a server, got %v", err)
		}
		server.Resume(t)
		_, err = opened.GetRun(t.Context(), "", "a")
		must(t, err)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, address string) store.Store {
	t.Helper()
	opened, err := Open(t.Context(), address)
	must(t, err)
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func newer(t *testing.T, address string) {
	_, _, err := open(t, address).CreateRun(t.Context(), store.Run{ID: "a"}, 0)
	must(t, err)
	conn, err := pgx.Connect(t.Context(), address)
	must(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true); DROP TABLE placements")
	must(t, err)
	dump := func() (all string) {
		must(t, conn.QueryRow(t.Context(), "SELECT schema_to_xml_and_xmlschema('public', true, false, '')::text").Scan(&all))
		return all
	}
	before := dump()
	if _, err := Open(t.Context(), address); !fault.Is(err, fault.StorageFailed) || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
	if !strings.Contains(before, "9999") || dump() != before {
		t.Error("its tables or rows were changed")
	}
}

// frozen stops a holder after each message of a write in turn, and has another claim the run.
func frozen(t *testing.T, address string) {
	other := open(t, address)
	for sent, whole := int32(1), false; !whole; sent++ {
		link := newFreezer(t, address)
		holder := open(t, link.address)
		run, _, err := holder.CreateRun(t.Context(), store.Run{ID: fmt.Sprint(sent), Holder: "one"}, 0)
		must(t, err)
		link.left.Store(sent)
		written := make(chan error, 1)
		go func() {
			_, err := holder.WriteRun(t.Context(), "", run.ID, run.Fence, store.Change{Events: []store.Event{{Sequence: 1}}})
			written <- err
		}()
		select {
		case err := <-written:
			must(t, err)
			link.left.Store(0)
			whole = true
		case <-link.frozen:
		}
		// This is less than the server's patience with an idle transaction, which must not be what frees the run.
		ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
		_, err = other.ClaimRun(ctx, "", run.ID, "two", time.Hour)
		cancel()
		if err != nil || whole && sent == 1 {
			t.Fatalf("frozen after %d messages, the claim gave %v", sent, err)
		}
	}
}

// freezer relays connections to the server until a client has been answered left times. Then it keeps
// the connection open and passes nothing on, as the kernel does for a process under SIGSTOP.
type freezer struct {
	address string
	left    atomic.Int32
	frozen  chan struct{}
}

func newFreezer(t *testing.T, address string) *freezer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	context.AfterFunc(t.Context(), func() { _ = listener.Close() })
	parsed, err := url.Parse(address)
	must(t, err)
	target := parsed.Host
	parsed.Host = listener.Addr().String()
	f := &freezer{address: parsed.String(), frozen: make(chan struct{})}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go f.relay(t.Context(), client, target)
		}
	}()
	return f
}

func (f *freezer) relay(ctx context.Context, client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer server.Close()
	go func() { _, _ = io.Copy(server, client) }()
	answer := make([]byte, 1<<16)
	for n, err := server.Read(answer); err == nil; n, err = server.Read(answer) {
		if f.left.Add(-1) == 0 {
			close(f.frozen)
			<-ctx.Done()
			return
		}
		_, _ = client.Write(answer[:n])
	}
}
