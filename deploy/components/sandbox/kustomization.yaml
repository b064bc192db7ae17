# Lets Chromium make the user namespaces of its sandbox. Each executor's node needs the profile:
# the runtime's default one with rule.json added, as docs/deployment.md shows.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - patch: |-
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: saccade-executor
      spec:
        template:
          spec:
            securityContext:
              seccompProfile:
                type: Localhost
                localhostProfile: saccade/chromium.json
