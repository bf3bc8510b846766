yaml_version: 6

project:
  title: {{yaml .Ports.Top}}
  author: {{yaml .Author}}
  discord: ""
  description: "A network of spiking neurons"
  language: "Verilog"
  clock_hz: {{.ClockHz}}
  tiles: {{yaml .Tiles}}  # for an estimated {{.Gates}} gates
  top_module: {{yaml .Top}}
  source_files:
{{- range .Modules}}
    - {{yaml .Name}}
{{- end}}
    - "{{.Top}}.v"

pinout:
{{- range .Pins}}
  {{.Name}}: {{yaml .Use}}
{{- end}}
