package config

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/services/fault"
)

// assignment is a variable that sets a key.
type assignment struct {
	key         *Key
	name, value string
	// rank puts a key's preferred variable last.
	rank int
}

var assignments = sync.OnceValue(func() map[string][]assignment {
	byName, rank := map[string][]assignment{}, 0
	// Model comes first, so that the variables of the keys that it stands for beat it.
	others := slices.DeleteFunc(slices.Clone(Keys), func(key *Key) bool { return key == Model })
	for _, key := range append([]*Key{Model}, others...) {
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
