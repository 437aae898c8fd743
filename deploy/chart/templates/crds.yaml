{{- /* Not in crds/, which Helm installs once and never upgrades. An annotation keeps them at uninstall. */}}
{{- if .Values.crds.install }}
{{ .Files.Get "generated/crds.yaml" }}
{{- end }}
