version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, revive, testifylint, unconvert, unparam, usetesting]
  settings:
    errcheck:
      exclude-functions: [(*bufio.Writer).WriteString] # its errors stick, and Flush reports them
    misspell:
      locale: UK
      ignore-rules: [color, miter, synchronize, serialize, initialize]
    # Agreement means something only because the reference, the emulator and the Verilog cannot see each other.
    depguard:
      rules:
        leaves:
          files: ["**/model/spike/*.go", "**/internal/{container,diag,graph,noise,npy,outfile,progress,table,tool}/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/dendra-hw/dendra/internal/container
            - github.com/dendra-hw/dendra/internal/diag
            - github.com/dendra-hw/dendra/internal/npy
            - github.com/dendra-hw/dendra/internal/table
          deny: [{pkg: github.com/dendra-hw/dendra, desc: a leaf serves every package}]
        model:
          files: ["**/model/*.go", "**/model/{ref,importer}/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/dendra-hw/dendra/internal, github.com/dendra-hw/dendra/model]
          deny: [{pkg: github.com/dendra-hw/dendra, desc: the model knows nothing of hardware}]
        hw:
          files: ["**/hw/**", "!$test"]
          list-mode: lax
          allow: [github.com/dendra-hw/dendra/internal, github.com/dendra-hw/dendra/model/spike, github.com/dendra-hw/dendra/hw]
          deny: [{pkg: github.com/dendra-hw/dendra, desc: hw imports only leaves}]
        compiler:
          files: ["**/compiler/**", "!$test"]
          list-mode: lax
          allow: [github.com/dendra-hw/dendra/internal, github.com/dendra-hw/dendra/model$, github.com/dendra-hw/dendra/hw, github.com/dendra-hw/dendra/compiler]
          deny: [{pkg: github.com/dendra-hw/dendra, desc: the compiler imports only model and hw}]
        emu:
          files: ["**/emu/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/dendra-hw/dendra/internal
            - github.com/dendra-hw/dendra/model/spike
            - github.com/dendra-hw/dendra/hw
            - github.com/dendra-hw/dendra/emu
          deny: [{pkg: github.com/dendra-hw/dendra, desc: the emulator runs the design and never the model}]
        rtl:
          files: ["**/rtl/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/dendra-hw/dendra/internal
            - github.com/dendra-hw/dendra/model/spike
            - github.com/dendra-hw/dendra/hw
            - github.com/dendra-hw/dendra/rtl
          deny: [{pkg: github.com/dendra-hw/dendra, desc: the generator reads only the design}]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
