# Runs Chromium without its sandbox, so the pod is the only wall around a page. It works on any node.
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
            containers:
              - name: saccaded
                env:
                  - {name: SACCADE_SANDBOX, value: "off"}
