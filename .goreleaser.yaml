version: 2
project_name: gamehall

before:
  hooks: [.ci/licenses]

builds:
  - &desktop
    id: linux
    main: ./cmd/gamehall
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux]
    goarch: [amd64, arm64]
  - <<: *desktop
    id: others
    goos: [darwin, windows]
    hooks: &wheel
      post:
        - cmd: .ci/wheel "{{ .Path }}" "{{ .Version }}"
          env: ["GOOS={{ .Os }}", "GOARCH={{ .Arch }}"]
  - <<: *desktop
    id: server
    tags: [nowindow]
    hooks: *wheel

archives:
  - &archive
    id: desktop
    ids: [linux, others]
    name_template: "gamehall_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, LICENSE, NOTICE.md, docs, examples, schemas/*.json, {src: .ci/bin/licenses, dst: licenses}]
  - <<: *archive
    id: server
    ids: [server]
    name_template: "gamehall-server_{{ .Version }}_{{ .Os }}_{{ .Arch }}"

checksum:
  name_template: checksums.txt
  extra_files: &wheels
    - glob: dist/*.whl

release:
  extra_files: *wheels
