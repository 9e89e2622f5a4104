# Needs the image in a registry, and the secret "winnow": see docs/containers.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - zookeeper.yaml
  - controller.yaml
  - server.yaml
  - minion.yaml
images:
  - name: winnow
    newName: registry.example.com/winnow
    newTag: "1"
