apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: saccade-postgres
spec:
  serviceName: saccade-postgres
  selector:
    matchLabels:
      app.kubernetes.io/name: saccade-postgres
  template:
    metadata:
      labels:
        app.kubernetes.io/name: saccade-postgres
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: postgres
          image: postgres:18
          env:
            - {name: POSTGRES_USER, value: saccade}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: saccade-database, key: password}
          ports:
            - {name: postgres, containerPort: 5432}
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1, --username=saccade]
            periodSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql}
            - {name: scratch, mountPath: /var/run/postgresql, subPath: run}
            - {name: scratch, mountPath: /tmp, subPath: tmp}
      volumes:
        - name: scratch
          emptyDir: {sizeLimit: 64Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: saccade-postgres
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: saccade-postgres
  ports:
    - {name: postgres, port: 5432}
