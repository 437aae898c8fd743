{{- define "usher.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "usher.tlsSecret" -}}
{{ .Values.tls.existingSecret | default "usher-tls" }}
{{- end }}

{{/* Takes a component's name. */}}
{{- define "usher.selector" -}}
app.kubernetes.io/name: usher
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* Takes `root` and `component`. */}}
{{- define "usher.labels" -}}
{{ include "usher.selector" .component }}
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* The metadata of an object that is named after its component. Takes `root` and `component`. */}}
{{- define "usher.metadata" -}}
name: usher-{{ .component }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "usher.labels" . | nindent 2 }}
{{- end }}
