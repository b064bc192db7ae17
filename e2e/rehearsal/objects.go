package rehearsal

// The parts of Kubernetes' objects that decide what a process is given, and whom it may call.

type labels map[string]string

// selects reports whether a pod has all of these labels.
func (l labels) selects(pod labels) bool {
	for name, value := range l {
		if pod[name] != value {
			return false
		}
	}
	return true
}

type metadata struct {
	Name   string
	Labels labels
}

type object struct {
	Kind     string
	Metadata metadata
	Data     Files
	Spec     struct {
		// A workload's.
		Template             pod
		VolumeClaimTemplates []struct{ Metadata metadata }
		// A Service's.
		Selector map[string]any
		Ports    []struct {
			Port       int
			TargetPort string
		}
		// A NetworkPolicy's.
		PodSelector     selector
		Ingress, Egress []rule
	}
}

type pod struct {
	Metadata metadata
	Spec     struct {
		Containers []container
		Volumes    []volume
	}
}

type container struct {
	Args    []string
	EnvFrom []struct{ ConfigMapRef, SecretRef *source }
	Env     []struct {
		Name, Value string
		ValueFrom   struct{ SecretKeyRef *source }
	}
	Ports []struct {
		Name          string
		ContainerPort int
	}
	VolumeMounts                                []struct{ Name, MountPath string }
	StartupProbe, ReadinessProbe, LivenessProbe grpcProbe
}

type grpcProbe struct {
	GRPC struct {
		Port    int
		Service string
	}
}

type volume struct {
	Name      string
	Secret    *source
	Projected struct{ Sources []struct{ Secret *source } }
}

// source names a ConfigMap or a Secret, or some of its keys.
type source struct {
	Name, SecretName, Key string
	Optional              bool
	Items                 []struct{ Key, Path string }
}

type selector struct{ MatchLabels labels }

type rule struct {
	From, To []struct{ PodSelector *selector }
	Ports    []struct{ Port int }
}
