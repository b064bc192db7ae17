# What the pods of all five services have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    metadata:
      labels:
        app.kubernetes.io/part-of: saccade
    spec:
      automountServiceAccountToken: false
      # Otherwise each Service adds variables that begin with SACCADE_, as settings do.
      enableServiceLinks: false
      # The pause before the signal, SACCADE_DRAIN_GRACE, and time to close browsers and send traces.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/part-of: saccade
          matchLabelKeys: [app.kubernetes.io/name]
      containers:
        - name: saccaded
          envFrom:
            - configMapRef:
                name: saccade
          ports:
            - name: grpc
              containerPort: 7400
            - name: ops
              containerPort: 7401
          startupProbe:
            grpc: {port: 7401, service: readiness}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            grpc: {port: 7401, service: readiness}
            periodSeconds: 3
            timeoutSeconds: 3
          livenessProbe:
            grpc: {port: 7401, service: liveness}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Callers learn that a pod is leaving a moment after it does.
            preStop:
              sleep: {seconds: 5}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: home, mountPath: /var/lib/saccade}
            - {name: tmp, mountPath: /tmp}
            - {name: tokens, mountPath: /etc/saccade/tokens, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 2Gi}
        - name: tokens
          secret: {secretName: saccade-tokens, defaultMode: 0440}
