# Nothing passes but what is named here and in the overlay. Other namespaces get in by a label.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: only-dns
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
      ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: api
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: orchestrator}
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {foldsmith/client: "true"}
      ports: [{port: http}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: metrics
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: service}
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {foldsmith/monitoring: "true"}
      ports: [{port: http}]
