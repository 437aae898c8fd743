{{- /* An upgrade with --reuse-values may bring no such values. */}}
{{- $monitoring := .Values.monitoring | default dict }}
{{- $serviceMonitor := $monitoring.serviceMonitor | default dict }}
{{- $rules := $monitoring.rules | default dict }}
{{- $dashboards := $monitoring.dashboards | default dict }}

{{- /* Takes `root`, `component`, `name` and the user's `labels`. */}}
{{- define "usher.monitoring.metadata" -}}
name: {{ .name }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- merge (include "usher.labels" . | fromYaml) (.labels | default dict) | toYaml | nindent 2 }}
{{- end }}

{{- if $serviceMonitor.enabled }}
{{- range $component := list "operator" "coordinator" }}
---
# Of every replica, unlike the coordinator's own Service, so that a standby is scraped too.
apiVersion: v1
kind: Service
metadata:
  {{- include "usher.monitoring.metadata" (dict "root" $ "component" "metrics"
    "name" (printf "usher-%s-metrics" $component)) | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "usher.selector" $component | nindent 4 }}
  ports:
    - { name: metrics, port: 8080, targetPort: health }
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "usher.monitoring.metadata" (dict "root" . "component" "metrics" "name" "usher"
    "labels" $serviceMonitor.labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "usher.selector" "metrics" | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ $serviceMonitor.interval | default "15s" }}
      # A series' namespace is its network's, and must not be replaced by Usher's own.
      honorLabels: true
{{- end }}

{{- if $rules.enabled }}
{{- $docs := $rules.docsUrl | default "docs" | trimSuffix "/" }}
{{- $spec := .Files.Get "generated/rules.yaml" | fromYaml }}
{{- range $spec.groups }}
{{- range .rules }}
{{- $_ := trimPrefix "docs" .annotations.runbook_url | print $docs | set .annotations "runbook_url" }}
{{- end }}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "usher.monitoring.metadata" (dict "root" . "component" "alerts" "name" "usher"
    "labels" $rules.labels) | nindent 2 }}
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}

{{- if $dashboards.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "usher.monitoring.metadata" (dict "root" . "component" "dashboards"
    "name" "usher-dashboards" "labels" $dashboards.labels) | nindent 2 }}
  {{- with $dashboards.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{- /* Grafana's sidecar puts every ConfigMap's files into one folder. */}}
  {{- range $path, $_ := .Files.Glob "generated/dashboards/*.json" }}
  usher-{{ base $path }}: |
    {{- $.Files.Get $path | trim | nindent 4 }}
  {{- end }}
{{- end }}
