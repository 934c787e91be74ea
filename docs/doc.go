// Package docs is the manual. It has no code, only the command that writes its generated page.
package docs

//go:generate go run ../cmd/tblgo gen --template gpus.md.tmpl -o gpus.md ../defs/amdgpu.td
