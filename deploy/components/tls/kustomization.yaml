# TLS on every gRPC port. The Secret saccade-tls has tls.crt and tls.key for the name saccade-services,
# and the ca.crt that signed them. The gateway serves saccade-gateway-tls, for the name that callers use.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

configMapGenerator:
  - name: saccade
    behavior: merge
    literals:
      - SACCADE_TLS_CERT=/etc/saccade/tls/tls.crt
      - SACCADE_TLS_KEY=/etc/saccade/tls/tls.key
      - SACCADE_TLS_CA=/etc/saccade/tls/ca.crt
      - SACCADE_TLS_SERVER_NAME=saccade-services

patches:
  - target:
      kind: Deployment|StatefulSet
      name: saccade-(gateway|orchestrator|executor|observer|decider)
    patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: any
      spec:
        template:
          spec:
            containers:
              - name: saccaded
                volumeMounts:
                  - {name: tls, mountPath: /etc/saccade/tls, readOnly: true}
            volumes:
              - name: tls
                secret: {secretName: saccade-tls, defaultMode: 0440}
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: saccade-gateway
      spec:
        template:
          spec:
            volumes:
              - name: tls
                secret: null
                projected:
                  defaultMode: 0440
                  sources:
                    - secret:
                        name: saccade-gateway-tls
                        items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]
                    - secret:
                        name: saccade-tls
                        items: [{key: ca.crt, path: ca.crt}]
