# What all services have in common is in service.patch.yaml. Without a replica count, an autoscaler may own it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: proposer
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: proposer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: proposer}
    spec:
      containers:
        - name: service
          image: foldsmith/proposer:0.1.0
          resources:
            requests: {cpu: "1", memory: 1536Mi}
            limits: {memory: 5Gi}
          envFrom:
            - configMapRef: {name: foldsmith}
            - secretRef: {name: foldsmith-kafka, optional: true}
            - secretRef: {name: foldsmith-llm, optional: true}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: syntax-checker
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: syntax-checker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: syntax-checker}
    spec:
      containers:
        - name: service
          image: foldsmith/syntax-checker:0.1.0
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 768Mi}
          envFrom:
            - configMapRef: {name: foldsmith}
            - secretRef: {name: foldsmith-kafka, optional: true}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: verifier
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: verifier}
  template:
    metadata:
      labels: {app.kubernetes.io/name: verifier}
    spec:
      containers:
        - name: service
          image: foldsmith/verifier:0.1.0
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 7Gi}
          envFrom:
            - configMapRef: {name: foldsmith}
            - secretRef: {name: foldsmith-kafka, optional: true}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: profitability
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: profitability}
  template:
    metadata:
      labels: {app.kubernetes.io/name: profitability}
    spec:
      containers:
        - name: service
          image: foldsmith/profitability:0.1.0
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 3Gi}
          envFrom:
            - configMapRef: {name: foldsmith}
            - secretRef: {name: foldsmith-kafka, optional: true}
          env:
            - {name: FOLDSMITH_REQUIRE_LLVM, value: "true"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: instantiator
  labels: {app.kubernetes.io/component: service}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: instantiator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: instantiator}
    spec:
      containers:
        - name: service
          image: foldsmith/instantiator:0.1.0
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 768Mi}
          envFrom:
            - configMapRef: {name: foldsmith}
            - secretRef: {name: foldsmith-kafka, optional: true}
