package config

import (
	"slices"
	"strings"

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
