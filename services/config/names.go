package config

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/services/fault"
)

const envPrefix = "SACCADE_"

// Env lists the variables that set the key, strongest first.
func (k *Key) Env() []string {
	return append([]string{envPrefix + strings.ToUpper(strings.ReplaceAll(k.Name, ".", "_"))}, k.otherEnv...)
}

// Lookup finds a key by name. origin says where the name was read, for the error.
func Lookup(name, origin string) (*Key, error) {
	if key := find(Keys, name); key != nil {
		return key, nil
	}
	problem := fault.New(fault.InvalidArgument, "%s: there is no setting %q", origin, name)
	if meant := nearestKey(name); meant != "" {
		return nil, problem.WithHint("Did you mean %s? `saccade config list` shows the settings.", meant)
	}
	return nil, problem.WithHint("`saccade config list` shows the settings.")
}

// lookupSent is Lookup for a request's settings, which also hold what the client has worked out.
func lookupSent(name string) (*Key, error) {
	if key := find(derived, name); key != nil {
		return key, nil
	}
	return Lookup(name, "settings")
}

func find(keys []*Key, name string) *Key {
	if i := slices.IndexFunc(keys, func(key *Key) bool { return key.Name == name }); i >= 0 {
		return keys[i]
	}
	return nil
}

// nearestKey allows for slips of the hand, and for a key that is in the wrong table or lacks its own.
func nearestKey(name string) string {
	name = strings.ToLower(name)
	leaf := func(name string) string { return name[strings.LastIndex(name, ".")+1:] }
	nearest, least := "", len(leaf(name))/3+2
	for _, key := range Keys {
		if slips := min(distance(name, key.Name), 1+distance(leaf(name), leaf(key.Name))); slips < least {
			nearest, least = key.Name, slips
		}
	}
	return nearest
}

// assignment is a variable that sets a key.
type assignment struct {
	key         *Key
	name, value string
	// rank puts a key's preferred variable last.
	rank int
}

var assignments = sync.OnceValue(func() map[string][]assignment {
	byName, rank := map[string][]assignment{}, 0
	for _, key := range Keys {
		for _, name := range slices.Backward(key.Env()) {
			byName[name], rank = append(byName[name], assignment{key: key, name: name, rank: rank}), rank+1
		}
	}
	return byName
})

// variablesIn returns what an environment sets, in the order in which to set it.
func variablesIn(environ []string) (found []assignment) {
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		for _, known := range assignments()[name] {
			if known.value = value; value != "" {
				found = append(found, known)
			}
		}
	}
	slices.SortFunc(found, func(a, b assignment) int { return a.rank - b.rank })
	return found
}

var ownVariables = sync.OnceValue(func() []string {
	known := []string{envPrefix + "HOME"}
	for _, key := range Keys {
		known = append(known, key.Env()[0])
	}
	return known
})

// checkEnvironment refuses a variable that is almost one of ours. Others may be a script's own.
func checkEnvironment(environ []string) error {
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		if value == "" || !strings.HasPrefix(name, envPrefix) || name == envPrefix {
			continue
		}
		known := ownVariables()
		if slices.Contains(known, name) {
			continue
		}
		upper := strings.ToUpper(name)
		for _, meant := range known {
			allowed := min(2, (len(meant)-len(envPrefix))/3)
			if upper[len(envPrefix)] == meant[len(envPrefix)] && distance(upper, meant) <= allowed {
				return fault.New(fault.InvalidArgument, "the variable %s sets nothing", name).WithHint("Did you mean %s? Otherwise unset it.", meant)
			}
		}
	}
	return nil
}

// distance counts the letters to add, drop, change or swap that turn a into b.
func distance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			default:
				cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					cost[i][j] = min(cost[i][j], 1+cost[i-2][j-2])
				}
			}
		}
	}
	return cost[len(a)][len(b)]
}
