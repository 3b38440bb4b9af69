# Mounts a ready-made Alive2 into the verifiers, from a claim named alive2 that holds bin/alive-tv and lib/.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: verifier
        namespace: foldsmith
      spec:
        template:
          spec:
            containers:
              - name: service
                env:
                  - {name: ALIVE_TV, value: /opt/alive2/bin/alive-tv}
                  - {name: LD_LIBRARY_PATH, value: /opt/alive2/lib}
                volumeMounts:
                  - {name: alive2, mountPath: /opt/alive2, readOnly: true}
            volumes:
              - {name: alive2, persistentVolumeClaim: {claimName: alive2, readOnly: true}}
