# A decider that waits on a model uses no CPU, so this also scales by the calls in hand. The cluster
# needs an adapter that offers Prometheus' metrics to autoscalers.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - target: {kind: HorizontalPodAutoscaler, name: saccade-decider}
    patch: |-
      - op: add
        path: /spec/metrics/-
        value:
          type: Pods
          pods:
            metric: {name: saccade_decisions_active}
            target: {type: AverageValue, averageValue: "48"} # three quarters of max_decisions
