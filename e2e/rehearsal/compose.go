package rehearsal

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type composeFile struct {
	Services map[string]struct {
		Command                 string
		Environment             map[string]string
		Secrets, Tmpfs, Volumes []string
		EnvFile                 []struct {
			Path     string
			Required *bool
		} `yaml:"env_file"`
	}
	Secrets map[string]struct{ File string }
}

// Compose reads the Compose file of a checkout.
func Compose(t testing.TB, dir string) Plan {
	t.Helper()
	var file composeFile
	check(t, yaml.Unmarshal([]byte(read(t, filepath.Join(dir, "compose.yaml"))), &file))
	plan := Plan{}
	for host, service := range file.Services {
		args := strings.Fields(service.Command)
		if len(args) == 0 || !slices.Contains(Services, args[0]) {
			continue
		}
		c := &Container{Args: args, Env: map[string]string{}, Mounts: map[string]Files{"/run/secrets": {}}, Names: map[string]string{}}
		for _, arg := range args {
			if port, ok := strings.CutPrefix(arg, "--listen=0.0.0.0:"); ok {
				c.Names[host+":"+port] = port
			}
		}
		for _, more := range service.EnvFile {
			if more.Required != nil && !*more.Required {
				continue
			}
			for line := range strings.Lines(read(t, filepath.Join(dir, more.Path))) {
				name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
				c.Env[name] = value
			}
		}
		maps.Copy(c.Env, service.Environment)
		for _, name := range service.Secrets {
			c.Mounts["/run/secrets"][name] = read(t, filepath.Join(dir, file.Secrets[name].File))
		}
		for _, mount := range service.Tmpfs {
			c.Mounts[strings.Split(mount, ":")[0]] = nil
		}
		for _, mount := range service.Volumes {
			c.Mounts[strings.Split(mount, ":")[1]] = nil
		}
		plan[args[0]] = c
	}
	return plan
}
