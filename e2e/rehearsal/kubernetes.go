package rehearsal

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/saccade-run/saccade/e2e/harness"
)

// namespace is the objects of a built overlay.
type namespace struct {
	t       testing.TB
	objects []object
	// data has the contents of the ConfigMaps and Secrets, by KIND/NAME.
	data map[string]Files
}

// Overlay builds an overlay of a checkout, beside Secrets that the operator makes. It fails the test if
// the network policies would keep a service from one that it calls.
func Overlay(t testing.TB, dir, name string, secrets map[string]Files) Plan {
	t.Helper()
	kustomize := strings.TrimSpace(run(t, filepath.Join(harness.Root(), "scripts", "tool"), "kustomize"))
	ns := namespace{t: t, data: map[string]Files{}}
	ns.read(run(t, kustomize, "build", filepath.Join(dir, "overlays", name)))
	for name, files := range secrets {
		ns.data["Secret/"+name] = files
	}
	plan, pods := Plan{}, map[string]labels{}
	for _, o := range ns.objects {
		if containers := o.Spec.Template.Spec.Containers; len(containers) > 0 && len(containers[0].Args) > 0 {
			service := containers[0].Args[0]
			plan[service], pods[service] = ns.container(o), o.Spec.Template.Metadata.Labels
		}
	}
	ns.checkPolicies(plan, pods)
	return plan
}

func (ns *namespace) read(built string) {
	for documents := yaml.NewDecoder(strings.NewReader(built)); ; {
		var document any
		err := documents.Decode(&document)
		if errors.Is(err, io.EOF) {
			return
		}
		check(ns.t, err)
		asJSON, err := json.Marshal(document) // which matches fields without tags
		check(ns.t, err)
		var o object
		check(ns.t, json.Unmarshal(asJSON, &o))
		if o.Kind == "Secret" {
			for key, encoded := range o.Data {
				plain, err := base64.StdEncoding.DecodeString(encoded)
				check(ns.t, err)
				o.Data[key] = string(plain)
			}
		}
		ns.objects, ns.data[o.Kind+"/"+o.Metadata.Name] = append(ns.objects, o), o.Data
	}
}

func (ns *namespace) container(workload object) *Container {
	spec := workload.Spec.Template.Spec.Containers[0]
	c := &Container{Args: spec.Args, Env: map[string]string{}, Mounts: map[string]Files{}, Names: ns.names(workload.Spec.Template)}
	for _, from := range spec.EnvFrom {
		maps.Copy(c.Env, ns.files("ConfigMap", from.ConfigMapRef))
		maps.Copy(c.Env, ns.files("Secret", from.SecretRef))
	}
	for _, variable := range spec.Env {
		c.Env[variable.Name] = variable.Value
		if ref := variable.ValueFrom.SecretKeyRef; ref != nil {
			c.Env[variable.Name] = ns.files("Secret", ref)[ref.Key]
		}
	}
	volumes := map[string]Files{}
	for _, claim := range workload.Spec.VolumeClaimTemplates {
		volumes[claim.Metadata.Name] = Files{}
	}
	for _, v := range workload.Spec.Template.Spec.Volumes {
		volumes[v.Name] = ns.files("Secret", v.Secret)
		for _, part := range v.Projected.Sources {
			maps.Copy(volumes[v.Name], ns.files("Secret", part.Secret))
		}
	}
	for _, mount := range spec.VolumeMounts {
		if c.Mounts[mount.MountPath] = volumes[mount.Name]; volumes[mount.Name] == nil {
			ns.t.Fatalf("%s has no volume %s", workload.Metadata.Name, mount.Name)
		}
	}
	for _, probe := range []grpcProbe{spec.StartupProbe, spec.ReadinessProbe, spec.LivenessProbe} {
		c.Probes = append(c.Probes, Probe{strconv.Itoa(probe.GRPC.Port), probe.GRPC.Service})
	}
	return c
}

// files returns what a source, if there is one, stands for.
func (ns *namespace) files(kind string, from *source) Files {
	files := Files{}
	if from == nil {
		return files
	}
	name := kind + "/" + cmp.Or(from.Name, from.SecretName)
	all, ok := ns.data[name]
	if !ok && !from.Optional {
		ns.t.Fatalf("there is no %s", name)
	}
	if from.Items == nil {
		maps.Copy(files, all)
	}
	for _, item := range from.Items {
		files[item.Path] = all[item.Key]
	}
	return files
}

// names returns the addresses of the Services that select a pod.
func (ns *namespace) names(p pod) map[string]string {
	names := map[string]string{}
	for _, o := range ns.objects {
		selected := labels{}
		for name, value := range o.Spec.Selector {
			selected[name] = fmt.Sprint(value)
		}
		if o.Kind != "Service" || !selected.selects(p.Metadata.Labels) {
			continue
		}
		for _, offered := range o.Spec.Ports {
			for _, port := range p.Spec.Containers[0].Ports {
				// A headless Service translates no port.
				if offered.TargetPort == port.Name && offered.Port == port.ContainerPort {
					names[fmt.Sprint(o.Metadata.Name, ":", offered.Port)] = strconv.Itoa(port.ContainerPort)
				}
			}
		}
	}
	return names
}

// calls lists whom each service calls.
var calls = map[string][]string{"gateway": {"orchestrator"}, "orchestrator": {"executor", "observer", "decider"}, "observer": {"executor"}}

// checkPolicies wants the way open for those calls, and for no other between the services.
func (ns *namespace) checkPolicies(plan Plan, pods map[string]labels) {
	for _, from := range Services {
		for _, to := range Services {
			for _, port := range plan[to].Names {
				leaves := ns.allows(pods[from], pods[to], port, func(o object) []rule { return o.Spec.Egress })
				enters := ns.allows(pods[to], pods[from], port, func(o object) []rule { return o.Spec.Ingress })
				if want := slices.Contains(calls[from], to); leaves != want || enters != want {
					ns.t.Errorf("from the %s to the %s: egress %v and ingress %v, want %v", from, to, leaves, enters, want)
				}
			}
		}
	}
}

// allows reports whether a policy of a pod has a rule for that peer and port.
func (ns *namespace) allows(own, peer labels, port string, rules func(object) []rule) bool {
	for _, o := range ns.objects {
		if o.Kind != "NetworkPolicy" || !o.Spec.PodSelector.MatchLabels.selects(own) {
			continue
		}
		for _, r := range rules(o) {
			peers := slices.Concat(r.From, r.To)
			toPeer, toPort := len(peers) == 0, len(r.Ports) == 0
			for _, p := range peers {
				toPeer = toPeer || p.PodSelector != nil && p.PodSelector.MatchLabels.selects(peer)
			}
			for _, p := range r.Ports {
				toPort = toPort || p.Port == 0 || strconv.Itoa(p.Port) == port
			}
			if toPeer && toPort {
				return true
			}
		}
	}
	return false
}
