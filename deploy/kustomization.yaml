apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [base]
# Add newName to each, with the registry that you pushed the images to.
images:
  - {name: docrelay-gateway, newTag: 0.1.0}
  - {name: docrelay-docx, newTag: 0.1.0}
  - {name: docrelay-pdf, newTag: 0.1.0}
