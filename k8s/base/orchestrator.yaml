apiVersion: apps/v1
kind: Deployment
metadata:
  name: orchestrator
  labels: {app.kubernetes.io/component: service}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: orchestrator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: orchestrator}
    spec:
      containers:
        - name: service
          image: foldsmith/orchestrator:0.1.0
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 768Mi}
          envFrom:
            - configMapRef: {name: foldsmith}
            - secretRef: {name: foldsmith-kafka, optional: true}
          env:
            - name: FOLDSMITH_API_TOKEN
              valueFrom: {secretKeyRef: {name: foldsmith-api, key: token}}
            - name: QUARKUS_MONGODB_CREDENTIALS_USERNAME
              valueFrom: {secretKeyRef: {name: foldsmith-mongodb, key: username}}
            - name: QUARKUS_MONGODB_CREDENTIALS_PASSWORD
              valueFrom: {secretKeyRef: {name: foldsmith-mongodb, key: password}}
---
apiVersion: v1
kind: Service
metadata:
  name: orchestrator
spec:
  selector: {app.kubernetes.io/name: orchestrator}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: orchestrator
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: orchestrator}
