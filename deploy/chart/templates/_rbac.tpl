{{/*
A role and its binding to a component's account. Takes `root`, `component`, `scope` and
`namespace`; with no namespace, they are cluster-wide. The rules are those of the template
"usher.<component>.rules.<scope>". The name holds the release's namespace, so that two
installations never share a role.
*/}}
{{- define "usher.grant" }}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
{{- $name := printf "usher-%s-%s:%s" .component .scope .root.Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "usher.labels" . | nindent 4 }}
rules:
  {{- include (printf "usher.%s.rules.%s" .component .scope) .root | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "usher.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: usher-{{ .component }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}

{{/*
All that a component may do: on kinds that have no namespace, in Usher's own namespace, and
wherever a network may be. Takes `root` and `component`.
*/}}
{{- define "usher.rbac" }}
{{- include "usher.grant" (merge (dict "scope" "cluster") .) }}
{{- include "usher.grant" (merge (dict "scope" "system" "namespace" .root.Release.Namespace) .) }}
{{- range .root.Values.watchNamespaces | default (list "") }}
{{- include "usher.grant" (merge (dict "scope" "networks" "namespace" .) $) }}
{{- end }}
{{- end }}

{{/* Takes the Lease's name. Kubernetes cannot limit `create` to a name. */}}
{{- define "usher.rules.lease" -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [{{ . }}]
  verbs: [get, list, watch, update, patch]
{{- end }}
