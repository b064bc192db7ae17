package directory

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/rpc"
)

const (
	// statusTime is how long an executor may take to say how it is.
	statusTime = 5 * time.Second
	// stragglerTime is how long a silent executor is waited for when another's answer will do.
	stragglerTime = time.Second
)

// Executor is an executor, and the address at which the observer reaches it too.
type Executor struct {
	Address string
	Client  executorpb.ExecutorServiceClient
}

func dial(network *rpc.Network, address string) (Executor, error) {
	conn, err := network.Dial(address)
	if err != nil {
		return Executor{}, err
	}
	return Executor{Address: address, Client: executorpb.NewExecutorServiceClient(conn)}, nil
}

// report is what an executor has said of itself, and of one session's name.
type report struct {
	Executor
	*executorpb.GetStatusResponse
}

// has reports whether something ties the name to the executor.
func (r report) has() bool {
	return r.GetSessionId() != "" || r.GetOpening() || r.GetProfile() || r.GetDownloads()
}

func (r report) room() int32 { return max(0, r.GetMaxSessions()-r.GetSessions()) }

// fleet is the executors behind a replicated address. They are known by id, for a pod that comes back
// has its old volume and a new IP address.
type fleet struct {
	network *rpc.Network
	address string

	mu       sync.Mutex
	replicas []rpc.Replica
	looked   time.Time
	byID     map[string]Executor
}

// members returns the replicas. While DNS fails, the known ones serve on.
func (f *fleet) members(ctx context.Context) ([]rpc.Replica, error) {
	f.mu.Lock()
	known, fresh := f.replicas, time.Since(f.looked) < rpc.Refresh
	f.mu.Unlock()
	if fresh {
		return known, nil
	}
	ctx, cancel := context.WithTimeout(ctx, statusTime)
	defer cancel()
	replicas, err := rpc.Replicas(ctx, f.address)
	if err != nil && known == nil {
		return nil, err
	} else if err != nil {
		replicas = known
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.replicas, f.looked = replicas, time.Now()
	return replicas, nil
}

func (f *fleet) ask(ctx context.Context, address, name string) (report, error) {
	executor, err := dial(f.network, address)
	if err != nil {
		return report{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, statusTime)
	defer cancel()
	status, err := executor.Client.GetStatus(ctx, &executorpb.GetStatusRequest{Name: name})
	if err != nil {
		return report{}, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.byID[status.GetExecutorId()] = executor
	return report{executor, status}, nil
}

// survey asks every executor about a name, and returns the answers of those that gave one: at least one.
func (f *fleet) survey(ctx context.Context, name string, willDo func(report) bool) ([]report, error) {
	members, err := f.members(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type answer struct {
		report
		err error
	}
	answers := make(chan answer, len(members))
	for _, member := range members {
		go func() {
			r, err := f.ask(ctx, member.Address, name)
			answers <- answer{r, err}
		}()
	}
	var reports []report
	var hurry *time.Timer
	for range members {
		a := <-answers
		if err = cmp.Or(err, a.err); a.err != nil {
			continue
		}
		// One executor may have two addresses, as in a dual-stack cluster.
		if !slices.ContainsFunc(reports, func(r report) bool { return r.GetExecutorId() == a.GetExecutorId() }) {
			reports = append(reports, a.report)
		}
		if hurry == nil && willDo(a.report) {
			hurry = time.AfterFunc(stragglerTime, cancel)
		}
	}
	if hurry != nil {
		hurry.Stop()
	}
	if len(reports) == 0 {
		problem := fault.From(err)
		return nil, fault.New(fault.Unavailable, "no executor at %s answers: %w", f.address, problem).WithHint("%s", problem.Hint)
	}
	return reports, nil
}

// reach asks the executor of that id about a name. It reports false if that one does not answer.
func (f *fleet) reach(ctx context.Context, id, name string) (report, bool) {
	wanted := func(r report) bool { return r.GetExecutorId() == id }
	f.mu.Lock()
	last, known := f.byID[id]
	f.mu.Unlock()
	if known { // also when it has left DNS, as one that drains does
		if r, err := f.ask(ctx, last.Address, name); err == nil && wanted(r) {
			return r, true
		}
	}
	reports, _ := f.survey(ctx, name, wanted)
	if i := slices.IndexFunc(reports, wanted); i >= 0 {
		return reports[i], true
	}
	return report{}, false
}
