{{- $name := printf "usher-maintenance.%s" .Release.Namespace }}
# Kubernetes starts a Job's pod sooner than the operator could stop it, so a Job must begin suspended.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels:
    {{- include "usher.labels" (dict "root" . "component" "operator") | nindent 4 }}
spec:
  matchConstraints:
    objectSelector:
      matchExpressions:
        - { key: usher.cloud/maintains, operator: Exists }
    resourceRules:
      - { apiGroups: [batch], apiVersions: [v1], resources: [jobs], operations: [CREATE] }
  validations:
    - expression: has(object.spec.suspend) && object.spec.suspend
      message: "a Job that maintains a world needs suspend: true; Usher lets it run once the server has stopped"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "usher.labels" (dict "root" . "component" "operator") | nindent 4 }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
