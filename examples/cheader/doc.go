// Package cheader is an example of a template: amdgpu.h.tmpl makes a C header of the AMD GPUs.
//
//	go run ../../cmd/tblgo gen --template amdgpu.h.tmpl -o amdgpu.h ../../defs/amdgpu.td
//
// Its test compiles testdata/main.c with that header.
package cheader
