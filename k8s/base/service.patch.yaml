apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    metadata:
      labels: {app.kubernetes.io/component: service}
      annotations: {prometheus.io/scrape: "true", prometheus.io/path: /q/metrics, prometheus.io/port: "8080"}
    spec:
      # FOLDSMITH_WORKER_DRAIN, which covers a default budget and Alive2's check, and time to hand back the rest.
      terminationGracePeriodSeconds: 120
      automountServiceAccountToken: false
      # A Service named kafka would otherwise add variables that read as Kafka settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: service
          ports:
            - {name: http, containerPort: 8080}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          startupProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 3
            failureThreshold: 200
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 15
            timeoutSeconds: 10
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: scratch, mountPath: /scratch}
            - {name: kafka-tls, mountPath: /etc/kafka-tls, readOnly: true}
      volumes:
        - {name: tmp, emptyDir: {sizeLimit: 128Mi}}
        - {name: scratch, emptyDir: {sizeLimit: 1Gi}}
        - {name: kafka-tls, secret: {secretName: foldsmith-kafka-tls, optional: true}}
